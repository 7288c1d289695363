import { expect, it } from 'vitest';
import { USUAL_DIRTINESS } from '../model/dirtiness';
import { learn } from '../model/learn';
import { picker, surveyed, times } from '../testing/surveyed';
import { Screen } from './screen';
import { MIN_ERROR } from './wording';

const pick = picker('screen');
const word = () => pick('BDGKMPRT') + times(3, () => pick('aeiou') + pick('lmnrst')).join('');
const streets = times(400, word);
const numbers = times(900, (at) => 100 + at);
const right = times(56_000, () => `${pick(numbers)} ${pick(streets)} ${pick(['Road', 'Street', 'Avenue'])}`);
const MISTAKES = [
  (text) => text.toUpperCase(),
  (text) => `${text} `,
  (text) => text.replace(/(\w)(\w)$/, '$2$1'),
  (text) => text.replace(/[aeiou]/, 'x'),
  (text) => text.replace(' ', ''),
  (text) => text.replace(/Road|Street|Avenue/, 'Rd'),
  () => 'n/a',
];
// So few that no sample would show them.
const seen = right.map((text, row) =>
  row % 800 === 0 ? MISTAKES[(row / 800) % MISTAKES.length](text) : text,
);
const { workspace } = await surveyed(seen.map((text) => [text]));

it.each([0, 21])('passes most cells, and none that the model would flag, after %i labels', (count) => {
  const labels = times(count, (at) => ({
    row: 800 * at,
    cells: [{ kind: 'corrected', value: right[800 * at] }],
  }));
  const [predictor] = learn(workspace, labels, [USUAL_DIRTINESS]);
  const screen = Screen.for(predictor);
  const passed = seen.flatMap((_, row) => {
    const estimate = screen.pass(row);
    return estimate < 0 ? [] : { row, estimate, error: predictor.predict(row).error };
  });
  expect(passed.length).toBeGreaterThan(0.8 * seen.length);
  expect(passed.filter(({ error }) => error > MIN_ERROR)).toEqual([]);
  expect(
    times(70, (at) => predictor.predict(800 * at)).filter(({ error }) => error > MIN_ERROR).length,
  ).toBeGreaterThan(10);
  const [estimated, expected] = ['estimate', 'error'].map((key) =>
    passed.reduce((sum, each) => sum + each[key], 0),
  );
  expect(estimated / expected).toBeCloseTo(1, 0);
});

it('passes no cell of a kind that the labels have made doubtful', () => {
  const labels = times(20, (at) => ({ row: 1 + at, cells: [{ kind: 'wrong' }] }));
  const screen = Screen.for(learn(workspace, labels, [USUAL_DIRTINESS])[0]);
  expect(times(2000, (row) => screen.pass(row)).filter((error) => error >= 0)).toEqual([]);
});

it('is not used on a column of ordinary length', async () => {
  const short = await surveyed(seen.slice(0, 2000).map((text) => [text]));
  expect(Screen.for(learn(short.workspace, [], [USUAL_DIRTINESS])[0])).toBeUndefined();
});
