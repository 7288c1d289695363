import { seededRandom } from '@emend/table';
import { expect, test } from 'vitest';
import { Refusal } from './platform/refusal';
import { setUpFile } from './testing';
import { ACTIONS, type Done, undo } from './testing/team/actions';
import { checkAgainstModel, checkAgainstRebuild, describeAll } from './testing/team/checks';
import { Team } from './testing/team/team';

const { ada } = await setUpFile();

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

/** The model does not foresee these, which change nothing. */
const FAIR_REFUSALS = /were said to differ|labelled again since|still under way/;

async function play(team: Team, log: string[]): Promise<void> {
  async function follow(done: NonNullable<Done>) {
    log.push(done.words);
    const { file } = team.model;
    await team.record(done.changes ?? []);
    if (team.model.file !== file) await team.runMethod();
    await checkAgainstModel(team);
    await checkAgainstRebuild(team);
  }

  while (log.length < ACTIONS_PER_HISTORY) {
    const before = team.random() < 0.25 && (await describeAll(team));
    const kind = log.length === 0 ? 'startJob' : team.pick(KINDS);
    const done = await ACTIONS[kind](team).catch((error) => {
      if (error instanceof Refusal && FAIR_REFUSALS.test(error.message)) return null;
      throw error;
    });
    if (!done) continue;
    await follow(done);
    const change = done.changes?.at(-1);
    if (!before || !change || kind === 'redo') continue;
    // After an undo, this is its redo.
    await follow(await undo(team, change));
    expect(await describeAll(team), 'after an undo').toEqual(before);
  }
}

test.each(SEEDS)('a team’s random work agrees with the model, from seed %i', async (seed) => {
  const log: string[] = [];
  await play(await Team.start(ada, seededRandom(seed)), log).catch((error) => {
    error.message += `\n\n${log.join('\n')}`;
    throw error;
  });
});
