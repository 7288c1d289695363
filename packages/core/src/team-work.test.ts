import { groupBy, seededRandom } from '@emend/table';
import { beforeAll, describe, expect, test } from 'vitest';
import { Refusal } from './platform/refusal';
import type { SignedInContext } from './platform/use-case';
import { addPerson, createTestServices } from './testing';
import { reusePlans } from './testing/reuse-plans';
import { ACTIONS, type Done, undo } from './testing/team/actions';
import { checkAgainstModel, checkAgainstRebuild, describeAll, observe } from './testing/team/checks';
import { Team } from './testing/team/team';

const ACTIONS_PER_HISTORY = 40;
const FIRST_SEED = Number(process.env.EMEND_MODEL_SEED ?? 1);
const ACTION_COUNT = Number(process.env.EMEND_MODEL_ACTIONS ?? 120);
const SEEDS = Array.from({ length: Math.ceil(ACTION_COUNT / ACTIONS_PER_HISTORY) }, (_, n) => FIRST_SEED + n);

const OFTEN = [
  'edit',
  'repair',
  'repair',
  'validate',
  'validateInTask',
  'validateInTask',
  'undo',
  'report',
  'review',
  'rerun',
];
const KINDS = [...Object.keys(ACTIONS), ...OFTEN];
const WITHOUT_UNDO = ['redo', 'startJob', 'pause', 'resume', 'cancel', 'rerun', 'suspend', 'deactivate'];

/** The model does not foresee these, which change nothing. */
const FAIR_REFUSALS = /were said to differ|labelled again since|still under way/;

async function play(team: Team, log: string[]): Promise<void> {
  let seen = await observe(team);
  let described: Awaited<ReturnType<typeof describeAll>> | undefined;
  const describeNow = async () => (described ??= await describeAll(team, seen));

  async function follow(done: NonNullable<Done>) {
    log.push(done.words);
    const { file } = team.model;
    await team.record(done.changes ?? []);
    if (team.model.file !== file) await team.runMethod();
    [seen, described] = [await observe(team), undefined];
    checkAgainstModel(team, seen);
    await checkAgainstRebuild(team, seen);
  }

  while (log.length < ACTIONS_PER_HISTORY) {
    const kind = log.length === 0 ? 'startJob' : team.pick(KINDS);
    const before = team.random() < 0.25 && !WITHOUT_UNDO.includes(kind) && (await describeNow());
    const done = await ACTIONS[kind](team).catch((error) => {
      if (error instanceof Refusal && FAIR_REFUSALS.test(error.message)) return null;
      throw error;
    });
    if (!done) continue;
    await follow(done);
    const change = done.changes?.at(-1);
    if (!before || !change) continue;
    // After an undo, this is its redo.
    await follow(await undo(team, change));
    for (const [name, after] of Object.entries(await describeNow()))
      expect(after, `${name}, after an undo`).toEqual(before[name]);
  }
}

/** Vitest's `maxConcurrency`. A history mostly waits for Postgres, so several are played at once, each on its own database. */
const AT_ONCE = 5;
/** Each group of histories has new databases, so that a long run does not slow down. */
const HISTORIES_PER_GROUP = 100;
const GROUPS = [...groupBy(SEEDS, (seed) => Math.floor((seed - FIRST_SEED) / HISTORIES_PER_GROUP)).values()];

describe.for(GROUPS.map((seeds) => ({ seeds })))(
  'a team’s random work agrees with the model',
  ({ seeds }) => {
    const idle: SignedInContext[] = [];
    beforeAll(async () => {
      const all = await Promise.all(seeds.slice(0, AT_ONCE).map(createTestServices));
      const stopReusing = await reusePlans(all.map(({ settings }) => settings.databaseUrl));
      for (const services of all) idle.push(await addPerson(services, 'Ada', true));
      return () => Promise.all(all.map(({ close }) => close())).finally(stopReusing);
    });

    test.concurrent.for(seeds)('from seed %i', async (seed, { onTestFinished }) => {
      const ada = idle.pop() as SignedInContext;
      onTestFinished(() => void idle.push(ada));
      const log: string[] = [];
      await play(await Team.start(ada, seededRandom(seed)), log).catch((error) => {
        // At once, as a long run may be stopped before its report.
        const values = [error.expected, error.actual].map((value) => JSON.stringify(value));
        console.error([`Seed ${seed} failed: ${error.message}`, ...values, ...log].join('\n'));
        throw error;
      });
    });
  },
);
