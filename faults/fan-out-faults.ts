import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { MethodName } from '@emend/core/methods';
import { FAN_OUT_ROWS } from '../apps/worker/src/fan-out';
import { type Fault, oneOf, type Round } from './fault';
import type { Attempt, Probe } from './probe';
import { until } from './until';
import { csvOf } from './work';

const TOWNS = ['Ely', 'Rye', 'Hull'];
/** With the two others, more columns than one worker takes at once. */
const SIZES = ['S', 'M', 'L', 'XL'];
const ERRORS_EVERY = 100;
const LABELLED_ROWS = [0, 1, ERRORS_EVERY];

const weightOf = (row: number) => String(10 + (row % 7));
const isWrong = (row: number) => row % ERRORS_EVERY === 0;

/** A table that is large enough to fan out, and quick to clean. */
async function addLabelledTable({ work }: Round, method: MethodName): Promise<string> {
  const rows = Array.from({ length: FAN_OUT_ROWS }, (_, row) => [
    TOWNS[row % TOWNS.length],
    isWrong(row) ? `${weightOf(row)} kg` : weightOf(row),
    SIZES[row % SIZES.length],
  ]);
  const tableId = await work.importTable(csvOf(['Town', 'Weight', 'Size'], rows));
  const { curator } = work.team;
  await curator.call('startRun', { tableId, method });
  for (const row of LABELLED_ROWS) {
    const right = { kind: 'right' } as const;
    const cells = [
      right,
      isWrong(row) ? ({ kind: 'corrected', value: weightOf(row) } as const) : right,
      right,
    ];
    await curator.call('labelRow', { tableId, row, cells, basedOn: 1, idempotencyKey: randomUUID() });
  }
  return tableId;
}

/** Of the table's newest cleaning run, once no run of the table is left at work. */
async function findingsAtRest(probe: Probe, tableId: string) {
  const active = `SELECT FROM "Run" WHERE "tableId" = $1 AND state IN ('queued', 'running')`;
  await until(
    'the large table is at rest',
    async () => (await probe.rows(active, tableId)).length === 0,
    100,
  );
  return probe.rows<{ proposalCount: number }>(
    `SELECT "proposalCount", f."columnId", md5(bytes) FROM "Findings" f JOIN "Run" r ON r.id = "runId"
     WHERE r.id = (SELECT id FROM "Run" WHERE "tableId" = $1 AND kind = 'clean' ORDER BY id DESC LIMIT 1) ORDER BY 2, part`,
    tableId,
  );
}

/** A parent's attempt, and that of a child which is on the other worker. */
const SHARED_RUN = `
  WITH attempts AS (
    SELECT run, attempt, process, "parentId" FROM "Run" r JOIN faults.event e USING (attempt)
    WHERE e.run = r.id AND what = 'claimed' AND state = 'running')
  SELECT to_json(parent) AS parent, to_json(child) AS child
  FROM attempts parent JOIN attempts child ON child."parentId" = parent.run AND child.process <> parent.process`;

const FORGET_CHILDREN = `
  DELETE FROM "Run" WHERE "parentId" IN (SELECT id FROM "Run" WHERE "tableId" = $1) AND input->>'step' LIKE ANY ($2)`;

const killWorkerOf = (whose: 'parent' | 'child'): Fault => ({
  name: `kill-worker-of-${whose}`,
  async strike(round) {
    const { cluster, work, random } = round;
    const { probe } = cluster;
    const method = oneOf(['joint', 'raha-baran'] as const, random);
    const tableId = await addLabelledTable(round, method);
    const undisturbed = await findingsAtRest(probe, tableId);
    assert(undisturbed[0].proposalCount > 0, 'The run proposes something');

    // Or the next run would have nothing to do. It is struck in the first step that it must take again.
    const steps = oneOf([['study%', 'clean'], ['clean']], random);
    await probe.rows(FORGET_CHILDREN, tableId, steps);
    const gate = await probe.close('finishing column');
    await work.team.curator.call('startRun', { tableId });
    const shared = await probe.first<Record<typeof whose, Attempt>>('two workers share a run', SHARED_RUN);
    const victim = shared[whose];
    await cluster.kill(victim.process);
    await gate.open();
    cluster.refill();
    const attempt = await probe.takenOver(victim);
    assert.deepEqual(await findingsAtRest(probe, tableId), undisturbed, 'The findings are the same bytes');
    return `killed ${victim.process}, which had the ${whose} of a ${method} run, while ${steps.length > 1 ? 'studying' : 'cleaning'}; attempt ${attempt} published`;
  },
});

export const FAN_OUT_FAULTS = [killWorkerOf('child'), killWorkerOf('parent')];
