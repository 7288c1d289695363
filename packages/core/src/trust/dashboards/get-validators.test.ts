import { expect, test } from 'vitest';
import { scoresOf, setUpFile } from '../../testing';
import { judgeAll, repairByJob, setUpWorkshop, upTo } from './testing/workshop';

const { ada } = await setUpFile();
const lines = (validators) =>
  validators.map(
    ({ name, score, verdictCount }) => `${name}: ${score.correct}/${score.judged} in ${verdictCount}`,
  );

test('verdicts that nobody else has looked at are no evidence', async () => {
  const { table, val, ask } = await setUpWorkshop(ada);
  await repairByJob(table, 0, upTo(3));
  await judgeAll(val, 0, upTo(3), 'accept');
  expect(await ask('getValidators')).toMatchObject([
    { name: 'Val', verdictCount: 3, score: { quality: null } },
  ]);
});

test('an overturn counts against whoever passed the value, and not for whoever ended it', async () => {
  const { val, vic, cora, ask } = await setUpWorkshop(ada);
  await val.judge(0, 0, 'right');
  await cora.set(0, 0, 'new');
  await vic.judge(0, 0, 'accept');
  expect(lines(await ask('getValidators'))).toEqual(['Val: 0/1 in 1', 'Vic: 0/0 in 1']);
  await vic.undo();
  expect(lines(await ask('getValidators'))).toEqual(['Val: 0/0 in 1']);
});

test('the odd one out falls, even though theirs was the last word', async () => {
  const { table, val, vic, ask } = await setUpWorkshop(ada);
  const odd = await table.join('Odd', 'validator');
  await repairByJob(table, 0, upTo(12));
  await judgeAll(val, 0, upTo(12), 'accept');
  await judgeAll(vic, 0, upTo(11), 'accept');
  const midway = new Date().toISOString();
  await judgeAll(odd, 0, upTo(5), 'accept');
  await judgeAll(odd, 0, upTo(5, 5), 'overturn');
  const validators = await ask('getValidators');
  expect(lines(validators)).toEqual(['Odd: 5/10 in 10', 'Val: 11/11 in 12', 'Vic: 11/11 in 11']);
  // The Expertise dashboard and routing go by the same record.
  expect(await ask('listExpertise')).toMatchObject(
    validators.map(({ name, score }) => ({ name, kind: 'validate', ...score })),
  );
  expect(await scoresOf(table)).toEqual([
    'Odd: validate town 5/10',
    'Val: validate town 11/11',
    'Vic: validate town 11/11',
  ]);

  const { cells } = await ask('listFigureCells', { show: 'opinions', userId: odd.person.actor.id });
  expect(cells).toHaveLength(30);
  expect(cells.slice(-3).map(({ person, verdict }) => `${person} ${verdict}`)).toEqual([
    'Val confirmed',
    'Vic confirmed',
    'Odd overturned',
  ]);
  // In a period, earlier verdicts still serve to compare with.
  expect(
    (await ask('getValidators', { from: midway })).map(({ score, verdictCount }) => [
      score.judged,
      verdictCount,
    ]),
  ).toEqual([
    [10, 10],
    [10, 0],
    [10, 0],
  ]);
});
