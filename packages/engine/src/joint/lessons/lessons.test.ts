import { typoOf } from '@emend/text';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SEEDED } from '../../testing/columns';
import { withTruth } from '../../testing/deliveries';
import { labelledColumn, sailings, surveyed, textOf, times } from '../testing/surveyed';
import { Blame, recordTraits, shareBlame } from './blame';
import { doubtOf, findGuards, rangesOf, reachOf } from './guards';
import { drawLessons } from './lessons';
import { countTypos, TypoHabits } from './typo-habits';

function assignBlame(byColumn) {
  const records = byColumn.map(recordTraits);
  return shareBlame(records).map((shared, column) => new Blame(records[column], shared));
}

describe('blame', async () => {
  const { lexicon, examples } = await labelledColumn([
    ['Wal#ut', 'Walnut'],
    ['tbc', 'Hazel'],
    ['Almond'],
    ['Pecan'],
  ]);

  it('falls on the text, shape and characters that corrections removed', () => {
    const [blame] = assignBlame([examples]);
    const scores = (text) => blame.of(lexicon.of(text), undefined);
    expect(scores('tbc').value).toBeGreaterThan(0);
    expect(scores('other').shape).toBeGreaterThan(0);
    expect(scores('#1').blamedCharacter).toBe('#');
    expect(scores('Almond').value).toBeLessThan(0);
    expect(scores('Cob').shape).toBeLessThan(0);
    // "tbc" was replaced outright, which says nothing of its letters.
    expect(scores('Cob').character).toBe(0);
  });

  it('reaches other columns', () => {
    const [, blame] = assignBlame([examples, []]);
    const scores = (text) => blame.of(lexicon.of(text), undefined);
    expect(scores('tbc').value).toBeGreaterThan(scores('other').value);
    expect(scores('#1').character).toBeGreaterThan(0);
  });

  it('judges the text and shape of a labelled cell as if it had no label', async () => {
    const text = fc.constantFrom('Walnut', 'Wal#ut', 'walnut', 'Hazel', 'Haz#l', '');
    const property = fc.asyncProperty(fc.array(fc.tuple(text, text), { minLength: 1 }), async (pairs) => {
      const all = (await labelledColumn(pairs)).examples;
      const [own, ...rest] = all;
      const { value, shape } = assignBlame([rest])[0].of(own.value, undefined);
      expect(assignBlame([all])[0].of(own.value, own)).toMatchObject({ value, shape });
    });
    await fc.assert(property, SEEDED);
  });

  it('shares scores between values only where each would get the same alone', async () => {
    const text = textOf('ab#é', 7);
    const property = fc.asyncProperty(
      fc.array(fc.tuple(text, text), { minLength: 1 }),
      fc.array(text),
      async (pairs, others) => {
        const column = await labelledColumn(pairs);
        for (const blame of assignBlame([column.examples, []])) {
          for (const value of [...others, ...pairs.flat()].map((each) => column.lexicon.of(each))) {
            // A rejection takes nothing from the scores, but has them worked out afresh.
            expect(blame.of(value, undefined)).toEqual(blame.of(value, { value, verdict: 'rejection' }));
          }
        }
      },
    );
    await fc.assert(property, SEEDED);
  });

  it('does not blame a character on the word of the cell itself', () => {
    expect(assignBlame([examples])[0].of(examples[0].value, examples[0]).character).toBe(0);
  });
});

describe('guards', () => {
  const examples = ['10/11', '12/10', '11/12', '10/12', '12/11', '11/10'];
  const ranges = rangesOf(examples);

  it('rise from the edge of the examples to the nearest counter-example', () => {
    const guards = findGuards(ranges, examples.length, ['20/11', '28/10', '31/12']);
    expect(['11/11', '16/11', '20/11'].map((text) => doubtOf(guards, text))).toEqual([0, 0.5, 1]);
  });

  it('need several examples, and a counter-example outside them', () => {
    expect(findGuards(rangesOf(['10/11']), 1, ['28/10', '31/12'])).toEqual([]);
    expect(findGuards(ranges, examples.length, ['11/11'])).toEqual([]);
  });

  it('say how far a text is from any example', () => {
    const [inside, near, far] = ['11/11', '14/11', '31/11'].map((text) => reachOf(ranges, text));
    expect(inside).toBe(0);
    expect(near).toBeGreaterThan(0);
    expect(far).toBeGreaterThan(near);
  });
});

describe('RuleBook', async () => {
  async function outputs(pairs, text, leftOut?) {
    const { workspace } = await surveyed([...pairs.map(([seen]) => [seen]), [text]]);
    const labels = pairs.map(([seen, value = seen], row) => ({ row, cells: [{ kind: 'corrected', value }] }));
    const { rules, kept } = drawLessons(workspace, labels)[0];
    const found = rules.outputsFor(kept.lexicon.of(text), leftOut);
    return Object.fromEntries(found.map((output) => [output.value.text, output]));
  }
  const weights = times(3, (at) => [`${12 + at} kg`, `${12 + at}`]);

  it('trusts a rule more for each example, and less for a counter-example', async () => {
    const odds = async (pairs) => (await outputs(pairs, '40 kg'))[40].odds;
    expect(await odds(weights)).toBeGreaterThan(await odds(weights.slice(1)));
    expect(await odds(weights)).toBeGreaterThan(await odds([...weights, ['13 kg']]));
  });

  it('leaves a cell’s own label out', async () => {
    expect(await outputs(weights.slice(0, 1), '12 kg')).toHaveProperty('12');
    expect(await outputs(weights.slice(0, 1), '12 kg', 0)).toEqual({});
  });

  it('does not copy one filled blank into the others', async () => {
    const filled = ['', 'Hazel'];
    expect(await outputs([filled], '')).toEqual({});
    expect(await outputs([filled, filled, filled], '')).toHaveProperty('Hazel');
  });

  it('marks an output on which rules with the same examples disagree', async () => {
    const whole = times(3, (at) => [`#${12 + at}.0*`, `${12 + at}`]);
    const contested = async (text, output) => (await outputs(whole, text))[output].contested;
    expect(await contested('#13.6*', 14)).toBeGreaterThan(await contested('#11.0*', 11));
  });

  it('lets no rule that only tidied its examples change a meaning', async () => {
    const whole = times(3, (at) => [`${12 + at}.0`, `${12 + at}`]);
    expect(await outputs(whole, '11.0')).toHaveProperty('11');
    expect(await outputs(whole, '13.6')).toEqual({});
  });

  it('does not back a rule that drops a word which no example lost', async () => {
    const counts = times(4, (at) => [`#${12 + at} pcs`, `${12 + at}`]);
    expect((await outputs(counts, '#40 pcs'))[40].backing).toBeGreaterThan(0.9);
    expect((await outputs(counts, '#17 dozen'))[17].backing).toBeLessThan(0.3);
  });

  it('does not let a counter-example hide behind the guard that it drew', async () => {
    const swapped = times(6, (at) => [`${1 + at}/${9 - (at % 2)}`, `${9 - (at % 2)}/${1 + at}`]);
    expect(await outputs([...swapped, ['25/8']], '25/8')).toEqual({});
    expect(await outputs([...swapped, ['25/8']], '25/8', 6)).toHaveProperty('8/25');
  });

  it('borrows a mended encoding from another column, but not that column’s own replacements', async () => {
    const { workspace } = await surveyed([
      ['CafÃ©', 'oak'],
      ['12 kg', 'ash'],
      ['fir', 'SeÃ±or'],
      ['box', '40 kg'],
    ]);
    const labels = ['Café', '12'].map((value, row) => ({
      row,
      cells: [{ kind: 'corrected', value }, { kind: 'right' }],
    }));
    const { rules, kept } = drawLessons(workspace, labels)[1];
    const rewritten = (row) => rules.outputsFor(kept.lexicon.inRow(row)).map(({ value }) => value.text);
    expect([rewritten(2), rewritten(3)]).toEqual([['Señor'], []]);
  });

  it('keeps a rule out of the range where it failed', async () => {
    const swapped = times(6, (at) => [`${1 + at}/${9 - (at % 2)}`, `${9 - (at % 2)}/${1 + at}`]);
    const pairs = [...swapped, ['25/8'], ['27/9'], ['30/8']];
    expect(await outputs(pairs, '3/8')).toHaveProperty('8/3');
    expect(await outputs(pairs, '28/8')).toEqual({});
  });
});

it('learns which kinds of edit a table has, from other cells', async () => {
  const { examples } = await labelledColumn([['Wlanut', 'Walnut']]);
  const habits = new TypoHabits(countTypos(examples));
  const [swap, drop] = [typoOf('Hazel', 'Hazle'), typoOf('Hazel', 'Hzel')];
  const lifts = [habits.lift(swap, undefined), habits.lift(drop, undefined), habits.lift(swap, examples[0])];
  expect(lifts.map(Math.sign)).toEqual([1, -1, 0]);
});

describe('source trust', async () => {
  const { header, seen, right } = sailings();
  const labels = times(30, (ferry) => withTruth(header, seen, right).label(6 * ferry + 3));
  const trustIn = async (rows, given) => drawLessons((await surveyed(rows)).workspace, given)[2].trust;

  it('finds the column that names sources, and the good ones', async () => {
    const { column, merits } = await trustIn(seen, labels);
    expect(column).toBe(0);
    expect([...merits].map(Math.sign)).toEqual([1, 1, -1, -1, -1, -1]);
  });

  it('finds none where no source is better than another', async () => {
    const rotated = seen.map(([, ...rest], row) => [seen[(row + Math.floor(row / 6)) % 6][0], ...rest]);
    expect(await trustIn(rotated, labels)).toBeUndefined();
  });

  it('is not taught by accepted proposals, which came from the same votes', async () => {
    const accepted = labels.map(({ row }) => ({
      row,
      cells: right[row].map((value) => ({ kind: 'accepted', value })),
    }));
    expect(await trustIn(seen, accepted)).toBeUndefined();
  });
});
