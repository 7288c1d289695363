import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import type { Cluster } from './cluster';
import { expectedColumns } from './model';
import type { Probe } from './probe';
import { until } from './until';
import { HEADER, JOB_COLUMN, type Work } from './work';

const IS_BUSY = `
  SELECT FROM "Run" WHERE state IN ('queued', 'running') UNION ALL
  SELECT FROM "JobRun" r JOIN "Job" j ON j.id = "jobId" WHERE state = 'running' AND NOT "isStanding"`;

/** Those that no later run has made good. */
const FAILED = `
  SELECT kind, error, "tableId", (SELECT "jobId" FROM "JobRun" WHERE id = "jobRunId") FROM "Run" r
  WHERE state = 'failed' AND kind IN ('sample', 'clean', 'agent') AND NOT EXISTS (
    SELECT FROM "Run" WHERE ("tableId", kind, state) = (r."tableId", r.kind, 'succeeded') AND id > r.id)`;

/** Waits for every run and job to end. One that failed must say why, and succeed when it is started again. */
export async function settle({ probe }: Cluster, { team: { curator } }: Work): Promise<void> {
  const failedAtRest = async () => {
    await until('every run and job has ended', async () => (await probe.rows(IS_BUSY)).length === 0, 40);
    return probe.rows<{ error: string | null; tableId: string; jobId: string | null }>(FAILED);
  };
  const failed = await failedAtRest();
  for (const { error } of failed) assert(error, 'A run that fails says why');
  for (const jobId of new Set(failed.flatMap(({ jobId }) => jobId ?? [])))
    await curator.call('rerunJob', { jobId });
  for (const { tableId } of failed) await curator.call('startRun', { tableId });
  assert.deepEqual(await failedAtRest(), [], 'A failed run succeeds when it is started again');
}

/** What was acknowledged is there once, and what was refused is not there. */
export async function checkLedger(probe: Probe, { name, tableId, writes, files }: Work): Promise<void> {
  const written = await probe.rows(
    `SELECT "idempotencyKey" AS key, version FROM "Changeset"
     WHERE "tableId" = $1 AND kind NOT IN ('import', 'program') ORDER BY version`,
    tableId,
  );
  const acknowledged = writes.flatMap(({ key, version }) => (version ? { key, version } : []));
  acknowledged.sort((a, b) => a.version - b.version);
  assert.deepEqual(written, acknowledged, 'The ledger holds each acknowledged write once, and no other');

  const imported = await probe.rows(
    `SELECT "uploadId" AS id, (SELECT encode(sha256(string_agg(bytes, '' ORDER BY index)), 'hex') FROM "UploadPart" p
       WHERE p."uploadId" = i."uploadId") AS hash
     FROM "Import" i JOIN "Table" t ON t.id = "tableId" WHERE name = $1 ORDER BY 1`,
    name,
  );
  const sent = [...files.keys()].sort().map((id) => ({
    id,
    hash: createHash('sha256')
      .update(`${files.get(id)}`)
      .digest('hex'),
  }));
  assert.deepEqual(imported, sent, 'Each file is kept whole, and imported once');

  const repeated = await probe.rows(
    `SELECT "columnId", row FROM "Decision" WHERE "tableId" = $1 AND kind = 'applied' GROUP BY 1, 2 HAVING count(*) > 1`,
    tableId,
  );
  assert.deepEqual(repeated, [], 'No repair is applied twice');
}

export async function checkPublications(probe: Probe): Promise<void> {
  const wrong = await probe.rows(
    `SELECT run FROM faults.event WHERE run IS NOT NULL GROUP BY run
     HAVING count(*) FILTER (WHERE what = 'published') > 1 OR max(attempt) FILTER (WHERE what = 'published') < max(attempt)`,
  );
  assert.deepEqual(wrong, [], 'A run is published at most once, by its last attempt');
}

/** Both web processes show the file with the acknowledged writes and steps laid over it. */
async function checkGrids({ webUrls }: Cluster, { tableId, rows, writes, team }: Work) {
  const read = (url: string) => team.curator.call('readRows', { tableId, offset: 0, limit: 500 }, url);
  const [one, other] = await Promise.all(webUrls.map(read));
  assert.deepEqual(one, other, 'Both web processes show the same table');
  const expected = expectedColumns(HEADER, rows, writes);
  const shown = new Map(
    one.columns.map(({ title }, place) => [title, one.rows.map(({ cells }) => cells[place].value)]),
  );
  for (const columns of [expected, shown]) columns.delete(HEADER[JOB_COLUMN]);
  assert.deepEqual(shown, expected, 'The table shows every acknowledged write, load and step');
}

async function checkScores({ probe }: Cluster, { tableId, datasetId, team }: Work) {
  const read = (table: string) =>
    probe.rows(
      `SELECT s::text FROM "${table}" s JOIN "Column" c ON c.id = "columnId" WHERE c."tableId" = $1 ORDER BY 1`,
      tableId,
    );
  const readScores = () => Promise.all(['Credit', 'Outcome', 'Expertise'].map(read));
  const scores = await readScores();
  const verdicts = await probe.rows(
    `SELECT FROM "Changeset" WHERE "tableId" = $1 AND kind = 'verdict'`,
    tableId,
  );
  assert(verdicts.length === 0 || scores.every((rows) => rows.length > 0), 'Verdicts are scored');
  await team.curator.call('rebuildScores', { datasetId });
  assert.deepEqual(scores, await readScores(), 'The scores equal a rebuild');
}

export async function checkRound(cluster: Cluster, work: Work): Promise<void> {
  await checkPublications(cluster.probe);
  await checkLedger(cluster.probe, work);
  await checkGrids(cluster, work);
  await checkScores(cluster, work);
  const { run, version } = await work.team.curator.call('getTable', { tableId: work.tableId });
  assert.equal(run.state, 'succeeded', `The table's last run, at version ${version}, has succeeded`);
}
