import { SURE } from '@emend/table';
import { describe, expect, it } from 'vitest';
import { DEPOTS, OPTIONS, withTruth } from '../../testing/deliveries';
import { rahaBaran } from '../raha-baran';

const range = (length, make = (row) => row) => Array.from({ length }, (_, row) => make(row));

/** `cellsAt` gives a row's cells, with [held, right] for a wrong one. Returns the last column's own proposals. */
async function proposalsFor(cellsAt, labelled, { areErrorsKnown, ...options } = {}) {
  const rows = range(120, cellsAt);
  const side = (index) =>
    rows.map((cells) => cells.map((cell) => (Array.isArray(cell) ? cell[index] : cell)));
  const { dirty, label, knownErrors } = withTruth(['A', 'B'].slice(0, rows[0].length), side(0), side(1));
  const cleaner = rahaBaran.open(dirty, { ...OPTIONS, ...options, ...(areErrorsKnown && { knownErrors }) });
  const { proposals } = (await cleaner.clean(labelled.map(label))).at(-1);
  return [...proposals].filter(({ row }) => !labelled.includes(row));
}

const sureness = (proposals) => [...new Set(proposals.map(({ confidence }) => confidence >= SURE))];

describe('the confidence of a repair', () => {
  it('is sure of a tidying that one label made to the same value', async () => {
    const cellsAt = (row) => [[['Actor', 'actor'], 'actor', 'singer'][row % 3]];
    expect(sureness(await proposalsFor(cellsAt, [0, 1, 2]))).toEqual([true]);
  });

  it.each(['', '9999'])('is not sure that %j always stands for what it once did', async (placeholder) => {
    const cellsAt = (row) => [row % 4 ? String(row + 100) : [placeholder, String(row + 100)]];
    expect(sureness(await proposalsFor(cellsAt, range(4)))).toEqual([false]);
  });

  it('is sure of an edit once it has held for other values', async () => {
    const cellsAt = (row) => [row % 2 ? `Depot ${row}` : [`Depot ${row} [old]`, `Depot ${row}`]];
    expect(sureness(await proposalsFor(cellsAt, range(2)))).toEqual([false]);
    expect(sureness(await proposalsFor(cellsAt, range(20)))).toEqual([true]);
  });

  it.each([
    ['fills a blank', ''],
    ['replaces a valid value', 'Bath'],
  ])('is sure when it %s only if labels have done so in that column', async (_, held) => {
    const withErrors = (early) => (row) => {
      const [postcode, town] = DEPOTS[row % 6];
      if (row === 60) return [postcode, [held, town]];
      return [postcode, row < 12 && town !== 'Bath' ? [early(row, town), town] : town];
    };
    const typos = withErrors((row, town) => (row === 0 ? held : `${town}x`));
    expect(sureness(await proposalsFor(typos, range(24)))).toEqual([false]);
    expect(
      sureness(
        await proposalsFor(
          withErrors(() => held),
          range(24),
        ),
      ),
    ).toEqual([true]);
  });

  it('is sure of a one-off typo in a near-exact group, but not of a spelling that recurs', async () => {
    const typos = { 0: 'Bath', 1: 'Truro', 60: 'Lxeds', 63: 'Exetor', 69: 'Exetor', 75: 'Exetor' };
    const cellsAt = (row) => {
      const [postcode, town] = DEPOTS[row % 6];
      return [postcode, [typos[row] ?? town, town]];
    };
    const proposals = await proposalsFor(cellsAt, range(24));
    expect(proposals.map(({ confidence }) => confidence >= SURE)).toEqual([true, false, false, false]);
  });

  it('does not spread a reformatting to a value whose meaning it would change', async () => {
    const cellsAt = (row) => {
      if (row === 60) return [['5:30 PM', '17:30']];
      return [row < 6 ? [`12:1${row} PM`, `12:1${row}`] : `${10 + (row % 12)}:${10 + (row % 50)}`];
    };
    const options = { areErrorsKnown: true, columns: [{ type: 'time' }] };
    const proposals = await proposalsFor(cellsAt, range(5), options);
    expect(proposals.map(({ row, after, isTidying }) => [row, after, isTidying])).toEqual([
      [5, '12:15', true],
    ]);
  });
});
