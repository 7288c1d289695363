import { describe, expect, it } from 'vitest';
import { methods } from '../methods';
import { DEPOTS, OPTIONS, runThrough, scoreOf, spelledOut, withTruth } from '../testing/deliveries';
import { picker, sailings, times } from './testing/surveyed';

const HEADER = ['Id', 'Postcode', 'Town', 'Weight', 'Status'];
const [TOWN, WEIGHT, STATUS] = [2, 3, 4];
const pick = picker('parcels');
const RIGHT = times(300, (row) => [
  `P${1000 + row}`,
  ...DEPOTS[row % 6],
  String(100 + ((row * 37) % 800)),
  row < 20 ? 'delivered' : pick(['delivered', 'returned', 'waiting']),
]);

/** Each mistake is a column, its rows, and what is written there in place of the right value. */
function parcels(...mistakes) {
  const seen = structuredClone(RIGHT);
  for (const [column, rows, write] of mistakes)
    for (const row of rows) seen[row][column] = write(seen[row][column]);
  const tables = withTruth(HEADER, seen, RIGHT);
  return {
    ...tables,
    clean: (labels) => methods.joint.open(tables.dirty, OPTIONS).clean(labels).then(spelledOut),
  };
}

const at = (findings, row) => findings.find((each) => each.row === row);
const rowsOf = (findings) => findings.map(({ row }) => row);
const oneCell = (row, column, cell) => ({
  row,
  cells: HEADER.map(() => ({ kind: 'unsure' })).with(column, cell),
});
const review = (row, column, kind, value) => ({
  ...oneCell(row, column, { kind, value }),
  isIncidental: true,
});

const STARRED = times(100, (index) => 3 * index);
const starred = parcels([WEIGHT, STARRED, (weight) => `${weight}**`]);

describe('with no labels', () => {
  const { clean } = parcels(
    [STATUS, [7], () => 'delivreed'],
    [TOWN, [12], () => 'York'],
    [TOWN, [13], () => ''],
  );

  it('mends a typo', async () => {
    expect((await clean([]))[STATUS].proposals).toMatchObject([
      {
        row: 7,
        after: 'delivered',
        pattern: 'Fix a typo',
        reason: expect.stringMatching(/^Typo of “delivered”, which \d+ rows have$/),
      },
    ]);
  });

  it('follows an exact dependency, and names it and the value that decides', async () => {
    const { proposals } = (await clean([]))[TOWN];
    expect(proposals).toMatchObject([
      {
        row: 13,
        after: 'York',
        reason: '49 of 50 rows where Postcode is “YO1” say “York”',
        groupColumns: [1],
      },
    ]);
    expect(proposals[0].pattern).toMatch(/^Fill in from rows with the same Postcode/);
    expect(proposals[0].factors).toContainEqual({
      role: 'rule',
      key: 'dependency:1>2',
      name: 'Postcode → Town',
    });
  });

  it('flags both of two cells that accuse each other, and repairs neither', async () => {
    const [, postcode, town] = await clean([]);
    for (const { flags, proposals } of [postcode, town]) {
      expect(at(flags, 12).reason).toBe('Postcode and Town disagree, and either could be the wrong one');
      expect(at(proposals, 12)).toBeUndefined();
    }
  });
});

it('leaves a clean table alone, with labels or without', async () => {
  const table = parcels();
  const nothing = HEADER.map(() => ({ flags: [], proposals: [], doubts: [] }));
  expect(await table.clean([])).toMatchObject(nothing);
  expect((await runThrough(methods.joint, table)).findings).toMatchObject(nothing);
});

describe('with corrections', () => {
  it('learns a rule, and names it as the reason, the pattern and a factor', async () => {
    const { proposals } = (await starred.clean([0, 3, 21, 1].map(starred.label)))[WEIGHT];
    expect(proposals.map(({ row, after }) => [row, after])).toEqual(
      STARRED.map((row) => [row, RIGHT[row][WEIGHT]]),
    );
    const { reason, pattern, factors } = at(proposals, 6);
    expect(pattern).toMatch(/^Remove “\*\*”/);
    expect(reason).toBe(`${pattern}, as in 3 rows you fixed`);
    expect(factors).toContainEqual({
      role: 'rule',
      key: expect.stringMatching(/^learned:3:/),
      name: `Weight: ${pattern}`,
    });
  });

  it.each([
    ['keeps', (day) => String(day).padStart(2, '0')],
    ['drops', String],
  ])('%s a leading zero as the column does, where the labels leave that open', async (_, write) => {
    const dateOf = (row) => [2025, 10 + (row % 3), 1 + (row % 28)];
    const right = times(600, (row) => [
      `P${1000 + row}`,
      dateOf(row)
        .with(2, write(dateOf(row)[2]))
        .join('-'),
    ]);
    const dayFirst = (row) => dateOf(row).reverse().join('/').padStart(10, '0');
    const wrongRows = times(40, (index) => 11 * index);
    const seen = right.map((cells, row) => (wrongRows.includes(row) ? cells.with(1, dayFirst(row)) : cells));
    const { dirty, label } = withTruth(['Id', 'Sent'], seen, right);
    const [, { proposals }] = await methods.joint
      .open(dirty, OPTIONS)
      .clean([22, 44, 1].map(label))
      .then(spelledOut);
    expect(proposals.map(({ row, after }) => [row, after])).toEqual(
      wrongRows.map((row) => [row, right[row][1]]),
    );
  });

  it('expects fewer errors to be left once it can repair them', async () => {
    const left = async (labels) => (await starred.clean(labels))[WEIGHT].errorsLeft;
    const unexplained = STARRED.slice(0, 6).map((row) => oneCell(row, WEIGHT, { kind: 'wrong' }));
    expect(await left(STARRED.slice(0, 6).map(starred.label))).toBeLessThan(await left(unexplained));
  });

  it('lets good sources outvote the many, and says so', async () => {
    const { header, seen, right } = sailings();
    const table = withTruth(header, seen, right);
    const { findings } = await runThrough(methods.joint, table, { budget: 20 });
    expect(scoreOf(table, findings).repair.f1).toBeGreaterThan(0.9);
    const { reason } = findings[2].proposals.find(({ factors }) =>
      factors.some(({ name }) => name === 'Trust by Site'),
    );
    expect(reason).toMatch(/where Ferry is “F\d+” .*, and each Site counts by how often it proved right$/);
  });
});

describe('with partial labels', () => {
  it('repairs a cell that is only said to be wrong', async () => {
    const { clean } = parcels([TOWN, [12], () => 'York']);
    const { flags, proposals } = (await clean([oneCell(12, TOWN, { kind: 'wrong' })]))[TOWN];
    expect(flags).toMatchObject([{ row: 12, confidence: 1 }]);
    expect(proposals).toMatchObject([{ row: 12, after: 'Leeds' }]);
  });

  it('flags the like of such cells, with a reason, though it has no repair', async () => {
    const rows = times(30, (index) => 10 * index);
    const { clean } = parcels([WEIGHT, rows, () => 'ask depot']);
    const { flags, proposals } = (
      await clean(rows.slice(0, 5).map((row) => oneCell(row, WEIGHT, { kind: 'wrong' })))
    )[WEIGHT];
    expect([rowsOf(flags), proposals]).toEqual([rows, []]);
    expect(flags.at(-1).reason).toMatch(/^Cannot be read as this column’s type: number/);
  });
});

describe('in review', () => {
  const labels = [0, 21].map(starred.label);
  const confidenceAfter = async (kind, rows) => {
    const reviews = rows.map((row) => review(row, WEIGHT, kind, RIGHT[row][WEIGHT]));
    return at((await starred.clean([...labels, ...reviews]))[WEIGHT].proposals, 6)?.confidence ?? 0;
  };

  it('grows surer of a pattern that is accepted, and less sure of one that is rejected', async () => {
    const before = await confidenceAfter('accepted', []);
    expect(await confidenceAfter('accepted', [3, 9, 12, 15])).toBeGreaterThan(before);
    expect(await confidenceAfter('rejected', [3, 9, 12, 15])).toBeLessThan(before);
  });
});

describe('with a labeller who errs', () => {
  const labels = times(40, starred.label);

  it('doubts no true label', async () => {
    expect((await starred.clean(labels)).flatMap(({ doubts }) => doubts)).toEqual([]);
  });

  it('doubts an overlooked error, lets its label stand, and still repairs the rest', async () => {
    const careless = labels.with(9, oneCell(9, WEIGHT, { kind: 'right' }));
    const { doubts, flags, proposals } = (await starred.clean(careless))[WEIGHT];
    expect(doubts).toEqual([
      { row: 9, reason: expect.stringMatching(/^Labelled right, but may be “433”\. Remove/) },
    ]);
    const others = STARRED.filter((row) => row !== 9);
    expect([rowsOf(flags), rowsOf(proposals)]).toEqual([others, others]);
  });

  it('doubts a mistyped correction, and lets it stand', async () => {
    const { clean, label } = parcels([TOWN, [3, 4, 5, 6], () => '']);
    const mistyped = oneCell(3, TOWN, { kind: 'corrected', value: 'Exetre' });
    const { doubts, proposals } = (await clean(times(10, label).with(3, mistyped)))[TOWN];
    expect(doubts).toEqual([
      { row: 3, reason: 'Corrected to “Exetre”, which no other row has. Did you mean “Exeter”?' },
    ]);
    expect(at(proposals, 3)).toMatchObject({ after: 'Exetre', confidence: 1 });
  });
});

describe('a plan', () => {
  const { dirty, label } = parcels(
    [WEIGHT, STARRED, (weight) => `${weight}**`],
    [STATUS, [7, 8], () => 'delivreed'],
  );
  const jobsFor = async (labels) => (await methods.joint.open(dirty, OPTIONS).plan(labels)).jobs;
  const labels = [3, 7].map(label);

  it('has each column read only those that it is tied to', async () => {
    expect((await jobsFor(labels)).map(({ reads }) => reads)).toEqual([[0], [1, 2], [1, 2], [3], [4]]);
  });

  it('changes after an edit only in the column edited', async () => {
    const [before, after] = await Promise.all(
      [labels, [...labels, review(8, STATUS, 'corrected', 'delivered')]].map(jobsFor),
    );
    expect(after.slice(0, STATUS)).toEqual(before.slice(0, STATUS));
    expect(after[STATUS].brief.model.weights).not.toEqual(before[STATUS].brief.model.weights);
  });
});
