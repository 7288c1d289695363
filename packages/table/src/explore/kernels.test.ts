import { visibleShapeOf } from '@emend/text';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../random';
import { isBlank, valueAt } from '../table';
import { tableFromRows } from '../table-builder';
import { Texts } from '../texts';
import { comparerTo } from './compare-bytes';
import { compareValues, DECIMAL } from './compare-values';
import { finderOf } from './find-text';
import { firstInOrder, indexColumn, Mask, placeOfRow, plainRuler, sortRows, withCounts } from './index';
import { shapesOf } from './shape';
import { decimalAt } from './text-parts';

// Each of these works on bytes, and must give just what the plain way gives on strings.

const AWKWARD = [
  ...'aAbesSiIkKlL0019  .-_\t\0\x7féÉßẞæİıΣσςϴθΘǅǆǄ\u212a\u00a0\u3000\u200b\u0301\u0306\u0307·²½٣ий Иเกแ가각東かがｶﾞ㏠\uffff😀𐐀𐐨',
  '\ud83d',
];
const awkward = (maxLength, units = AWKWARD) =>
  fc.string({ unit: fc.constantFrom(...units), maxLength, size: 'max' });
/** Values that share their starts, so that each character is in turn the one that decides. */
const kindred = fc
  .tuple(
    awkward(3),
    fc.array(fc.oneof(awkward(3), awkward(6, [...'0019.-a'])), { minLength: 20, maxLength: 30 }),
  )
  .map(([start, ends]) => [...new Set([...ends, ...ends.map((end) => start + end)])]);
const holds = (numRuns, ...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 1, numRuns });

test('a comparison has the sign of the collator’s', async () => {
  await holds(60, kindred, async (values) => {
    const texts = new Texts(values);
    for (const [pivot, other] of values.entries()) {
      const compare = comparerTo(texts, pivot);
      const isWrong = (value, code) => Math.sign(compare(code)) !== Math.sign(compareValues(value, other));
      expect(values.filter(isWrong), other).toEqual([]);
    }
  });
});

test('a search finds the values whose lower case has its own', async () => {
  await holds(500, kindred, fc.nat(), fc.nat(2), fc.nat(20), async (values, pick, start, length) => {
    const part = values
      .slice(pick % values.length)
      .join('')
      .slice(start, start + 1 + (length % (1 + (pick % 20))));
    const all = [...values, `${values.at(-1)}${part.toUpperCase()}`, part.toLowerCase()];
    for (const needle of [part, part.toUpperCase()]) {
      const found = await finderOf(needle)(new Texts(all));
      expect([...found.rows()]).toEqual(
        [...all.keys()].filter((code) => all[code].toLowerCase().includes(needle.toLowerCase())),
      );
    }
  });
});

test('shapes, blanks and decimals are those of the strings', async () => {
  const long = fc.oneof(awkward(90, [...'aAé9-']), awkward(20, [...'01234567899.']));
  await holds(100, kindred, fc.array(long), async (short, more) => {
    const values = [...new Set([...short, ...more])];
    const texts = new Texts(values);
    const shapes = await shapesOf(texts);
    expect(values.map((_, code) => valueAt(shapes, code))).toEqual(values.map(visibleShapeOf));
    expect(await indexColumn({ values, codes: new Uint32Array() }).dictionary.blanks()).toEqual(
      [...values.keys()].filter((code) => isBlank(values[code])),
    );
    expect(values.map((_, code) => decimalAt(texts.parts()[0], code))).toEqual(
      values.map((value) => (DECIMAL.test(value) ? Number(value) : Number.NaN)),
    );
  });
});

test.each([undefined, plainRuler('number')])(
  'any page of a long sort is that of the whole',
  async (ruler) => {
    const random = seededRandom(1);
    const piece = () => AWKWARD[Math.floor(24 * random())];
    // Two common values, and a stretch in order, which misleads a sample that is drawn at even steps.
    const cells = Array.from({ length: 12_000 }, (_, row) =>
      row % 5 === 0
        ? ['', 'b'][row % 2]
        : row % 3 === 0
          ? `${row}e-1`
          : Array.from({ length: 4 }, piece).join(''),
    );
    const column = indexColumn(
      tableFromRows(
        ['a'],
        cells.map((cell) => [cell]),
      ).columns[0],
    );
    const mask = Mask.of(
      cells.length,
      [...cells.keys()].filter((row) => row % 7 > 0),
    );
    for (const descending of [false, true]) {
      const sorting = { descending, ruler };
      const whole = [...(await sortRows(column, mask, sorting))];
      for (let offset = 0; offset < whole.length; offset += 1019) {
        expect([...(await sortRows(column, mask, sorting, offset, 100))]).toEqual(
          whole.slice(offset, offset + 100),
        );
        expect(await placeOfRow(column, mask, sorting, whole[offset])).toBe(offset);
      }
      expect(
        await withCounts(column, mask, (counts) => firstInOrder(column.dictionary, counts, sorting, 50)),
      ).toEqual([...new Set(whole.map((row) => column.codes[row]))].slice(0, 50));
    }
  },
);
