import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { during, type Fault, oneOf, PROVOKE, type Round, type Stage } from './fault';
import type { Attempt } from './probe';
import { until } from './until';
import { csvOf } from './work';

const STAGES = Object.keys(PROVOKE) as Stage[];
const MAX_DELAY_MS = 30;

async function isUnderWay({ cluster }: Round, { run, attempt }: Attempt): Promise<void> {
  const sql = `SELECT FROM "Run" WHERE id = $1 AND attempt >= $2 AND state = 'running'`;
  assert.equal((await cluster.probe.rows(sql, run, attempt)).length, 1, 'The run was under way');
}

/** The gate keeps the run from ending, so the kill falls somewhere between its claim and its first write. */
const killIn = (stage: Stage): Fault => ({
  name: `kill-worker-in-${stage}`,
  async strike(round) {
    const { cluster, work, random } = round;
    const gate = await cluster.probe.close(`finishing ${stage}`);
    return during(PROVOKE[stage](work), async () => {
      const victim = await cluster.probe.atWork(stage);
      await setTimeout(MAX_DELAY_MS * random());
      await cluster.kill(victim.process);
      await isUnderWay(round, victim);
      await gate.open();
      cluster.refill();
      return `killed ${victim.process} in attempt ${victim.attempt}; attempt ${await cluster.probe.takenOver(victim)} published`;
    });
  },
});

const PUBLICATIONS = [
  ['import', 'writing columns'],
  ['reload', 'writing columns'],
  ['clean', 'writing findings'],
  ['agent', 'writing program'],
] as const;

const killPublishing: Fault = {
  name: 'kill-worker-publishing',
  async strike(round) {
    const { cluster, work, random } = round;
    const [stage, moment] = oneOf(PUBLICATIONS, random);
    const gate = await cluster.probe.close(moment);
    return during(PROVOKE[stage](work), async () => {
      const victim = await cluster.probe.atWork(stage, (await gate.caught()).process);
      await cluster.kill(victim.process);
      await isUnderWay(round, victim);
      await gate.open();
      cluster.refill();
      return `killed ${victim.process} ${moment} (${stage}); attempt ${await cluster.probe.takenOver(victim)} published`;
    });
  },
};

const killEveryAttempt: Fault = {
  name: 'kill-every-attempt',
  async strike({ cluster, work }) {
    const { probe } = cluster;
    const gate = await probe.close('finishing import');
    await during(work.importTable(), async () => {
      let victim = await probe.atWork('import');
      const { run } = victim;
      // A dead worker's transaction keeps the run locked for as long as it waits at the gate.
      const endWaiters = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1`;
      for (;;) {
        await cluster.kill(victim.process);
        await probe.rows(endWaiters, victim.process);
        cluster.refill();
        if (victim.attempt === 3) break;
        await probe.takenOver(victim, 'claimed');
        victim = await probe.atWork('import');
      }
      await gate.open();
      await probe.first('the run fails', `SELECT FROM "Run" WHERE id = $1 AND state = 'failed'`, run);
      return run;
    });
    assert.match(work.failures.at(-1) ?? '', /stopped each time/);
    return 'an import failed after three kills, said why, and succeeded when started again';
  },
};

/** It wakes with a claim that has lapsed, and does the whole run before it finds that out. */
const freezeAtClaim: Fault = {
  name: 'wake-expired-worker',
  async strike({ cluster, work, random }) {
    const { probe } = cluster;
    const stage = oneOf(STAGES, random);
    const gate = await probe.close(`claiming ${stage}`);
    return during(PROVOKE[stage](work), async () => {
      const sleeper = cluster.child((await gate.caught()).process);
      sleeper.freeze();
      await gate.open();
      const victim = await probe.atWork(stage, sleeper.name);
      const moment = oneOf(['claimed', 'published'] as const, random);
      await probe.takenOver(victim, moment);
      sleeper.thaw();
      await probe.takenOver(victim);
      await probe.heardFrom(sleeper.name, await probe.mark());
      return `woke ${sleeper.name} once another had ${moment} its run (${stage})`;
    });
  },
};

/** It falls asleep in a transaction, with the table locked. */
const freezePublishing: Fault = {
  name: 'freeze-worker-publishing',
  async strike({ cluster, work, random }) {
    const { probe } = cluster;
    const [stage, moment] = oneOf(PUBLICATIONS, random);
    const gate = await probe.close(moment);
    return during(PROVOKE[stage](work), async () => {
      const sleeper = cluster.child((await gate.caught()).process);
      sleeper.freeze();
      const victim = await probe.atWork(stage, sleeper.name);
      await gate.open();
      await probe.takenOver(victim);
      sleeper.thaw();
      await probe.heardFrom(sleeper.name, await probe.mark());
      return `froze ${sleeper.name} ${moment} (${stage}) until another had published`;
    });
  },
};

const STARVED_MB = 10;
const LONG_TEXTS = { rows: 6000, words: 80 };

/** More text than a starved thread can hold, and little work for any other. */
function longTexts(): string {
  const text = (row: number) => `Ω${row} ${'lengthy '.repeat(LONG_TEXTS.words)}`;
  return csvOf(
    ['Text'],
    Array.from({ length: LONG_TEXTS.rows }, (_, row) => [text(row)]),
  );
}

/** Node ends just the thread where it can. At some moments it cannot, and the whole worker goes. */
const starveThread: Fault = {
  name: 'exhaust-thread-memory',
  async strike({ cluster, work }) {
    const { probe, workers: others } = cluster;
    const starved = cluster.addWorker({ EMEND_THREAD_MEMORY_MB: String(STARVED_MB) });
    starved.expectEnd();
    await probe.heardFrom(starved.name);
    for (const worker of others) worker.freeze();
    const failed = `SELECT FROM "Run" WHERE error LIKE '%ran out of memory%' AND "createdAt" > $1`;
    const since = new Date().toISOString();
    return during(work.importTable(longTexts()), async () => {
      const hasFailed = async () => (await probe.rows(failed, since)).length > 0;
      await until('a thread runs out of memory', async () => starved.hasEnded || hasFailed(), 50);
      const mark = await probe.mark();
      await until(
        'its worker goes on',
        async () => starved.hasEnded || probe.hasHeardFrom(starved.name, mark),
      );
      const { hasEnded } = starved;
      if (hasEnded) assert.match(await starved.readLog(), /out of memory/i);
      await cluster.kill(starved.name);
      for (const worker of others) worker.thaw();
      return hasEnded
        ? `${starved.name} died of it, and the others took over`
        : `a run failed in ${STARVED_MB} MB and said why, and its worker lived`;
    });
  },
};

export const WORKER_FAULTS: Fault[] = [
  ...STAGES.map(killIn),
  ...[killPublishing, killEveryAttempt, freezeAtClaim, freezePublishing, starveThread],
];
