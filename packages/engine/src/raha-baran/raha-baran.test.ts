import { describe, expect, it } from 'vitest';
import { DEPOTS, deliveries, OPTIONS, runThrough, spelledOut, withTruth } from '../testing/deliveries';
import { inlineScheduler } from '../threads/scheduler';
import { rahaBaran } from './raha-baran';

const sample = deliveries();
const [TOWN, WEIGHT] = [2, 3];
const byMachine = (list) => list.filter(({ confidence }) => confidence < 1);
const range = (length, make) => Array.from({ length }, (_, row) => make(row));
const cleanWith = ({ dirty, label }, rows, options = {}) =>
  rahaBaran
    .open(dirty, { ...OPTIONS, ...options })
    .clean(rows.map(label))
    .then(spelledOut);

describe('raha-baran', () => {
  it('asks for a budget of rows in each stage', () => {
    expect(rahaBaran.rowsToLabel({ budget: 20 })).toBe(40);
    expect(rahaBaran.rowsToLabel({ budget: 20, knownErrors: [] })).toBe(20);
  });

  it('says that it cannot judge without labels, and takes none from review', async () => {
    const nothing = { flags: [], proposals: [], note: expect.any(String) };
    const incidental = range(30, (row) => ({ ...sample.label(row), isIncidental: true }));
    for (const labels of [[], incidental]) {
      expect(await rahaBaran.open(sample.dirty, OPTIONS).clean(labels).then(spelledOut)).toMatchObject(
        sample.dirty.header.map(() => nothing),
      );
    }
  });

  it('draws together the rows that Raha would draw one by one', async () => {
    const { labels } = await runThrough(rahaBaran, sample);
    const together = await rahaBaran.open(sample.dirty, OPTIONS).nextRows([], { count: 10 });
    expect(together).toEqual(labels.slice(0, 10).map(({ row }) => row));
  });

  it('repeats no work that labels cannot change', async () => {
    const names = [];
    const run = (name, ...rest) => {
      names.push(name);
      return inlineScheduler.run(name, ...rest);
    };
    await runThrough(rahaBaran, sample, { scheduler: { threads: 1, run } });
    const runsOf = (name) => names.filter((each) => each === name).length;
    expect(['profileColumn', 'measureDependencies', 'clusterColumn'].map(runsOf)).toEqual([5, 5, 5]);
  });

  it('clusters no other column in a job', async () => {
    const { labels } = await runThrough(rahaBaran, sample);
    const { jobs } = await rahaBaran.open(sample.dirty, OPTIONS).plan(labels);
    const clustered = [];
    const run = (name, table, input) => {
      if (name === 'clusterColumn') clustered.push(input.column);
      return inlineScheduler.run(name, table, input);
    };
    await rahaBaran
      .open(sample.dirty, { ...OPTIONS, scheduler: { threads: 1, run } })
      .cleanColumn(jobs[TOWN]);
    expect(clustered).toEqual([TOWN]);
  });

  it('explains itself in a few patterns', async () => {
    const { findings } = await runThrough(rahaBaran, sample, { budget: 20 });
    const patterns = (column) =>
      [...new Set(byMachine(findings[column].proposals).map(({ pattern }) => pattern))].sort();
    expect(patterns(WEIGHT)).toEqual(['Remove “ kg”']);
    expect(patterns(TOWN)).toEqual([
      'Fill in from rows with the same Postcode',
      'Match other rows with the same Postcode',
    ]);
    expect(byMachine(findings[WEIGHT].flags)[0].reason).toMatch(
      /^Contains (a space|“k”|“g”), like \d+ cells? labelled wrong$/,
    );
    const confidences = findings.flatMap(({ proposals }) => proposals.map(({ confidence }) => confidence));
    expect(new Set(confidences).size).toBeGreaterThan(5);
  });

  it('counts the group behind a repair, and names the dependency', async () => {
    const right = range(120, (row) => DEPOTS[row % 6]);
    const seen = right.map(([postcode, town], row) => [postcode, row < 3 || row === 6 ? 'Truro' : town]);
    const [, { flags, proposals }] = await cleanWith(
      withTruth(['Postcode', 'Town'], seen, right),
      [1, 2, 3, 4, 5],
    );
    const reason = '18 of 20 rows where Postcode is “LS1” say “Leeds”';
    expect(flags[0]).toMatchObject({ row: 0, reason });
    expect(proposals[0]).toMatchObject({ row: 0, after: 'Leeds', reason, groupColumns: [0] });
    expect(proposals[0].factors.map(({ role, name }) => `${role} ${name}`)).toEqual([
      'detector Raha',
      'rule Postcode → Town',
      'repairer Baran',
    ]);
  });

  it('keeps tidyings in a pattern apart from changes of meaning', async () => {
    const right = range(120, (row) => DEPOTS[row % 6]);
    const held = { 0: 'LEEDS', 1: 'Bath', 60: 'LeedS', 61: 'Truro' };
    const seen = right.map(([postcode, town], row) => [postcode, held[row] ?? town]);
    const table = withTruth(['Postcode', 'Town'], seen, right);
    const [, { proposals }] = await cleanWith(table, [0, 1], { knownErrors: table.knownErrors });
    expect(byMachine(proposals)).toMatchObject([
      {
        after: 'Leeds',
        isTidying: true,
        pattern: 'Match other rows with the same Postcode, keeping the meaning',
      },
      { after: 'York', isTidying: false, pattern: 'Match other rows with the same Postcode' },
    ]);
  });

  it('reads a column by its inferred type, or by the one that was chosen', async () => {
    const right = range(60, (row) => [`${row + 1}200`]);
    const seen = right.map(([value], row) => [row % 4 ? value : `${row + 1},200`]);
    const cleanAs = async (type) => {
      const table = withTruth(['Total'], seen, right);
      const options = { columns: [{ type }], knownErrors: table.knownErrors };
      const [{ format, proposals }] = await cleanWith(table, range(30, Number), options);
      return [format?.type, ...new Set(byMachine(proposals).map(({ isTidying }) => isTidying))];
    };
    expect(await cleanAs(undefined)).toEqual(['number', true]);
    expect(await cleanAs('text')).toEqual([undefined, false]);
  });

  it('trusts strong dependencies in a column that showed no error, once other columns bear them out', async () => {
    const right = range(120, (row) => [...DEPOTS[row % 6], `Zone ${row % 6}`]);
    const seen = right.map(([postcode, town, zone], row) => [
      postcode,
      row < 2 ? 'Truro' : town,
      row === 50 ? 'Zone 0' : zone,
    ]);
    const table = withTruth(['Postcode', 'Town', 'Zone'], seen, right);
    expect((await cleanWith(table, [0, 1, 2, 3]))[2].proposals).toMatchObject([{ row: 50, after: 'Zone 2' }]);
    expect((await cleanWith(table, [2, 3]))[2].flags).toEqual([]);
  });

  it('flags and repairs by a reference, and credits it', async () => {
    const right = range(60, (row) => [`Ship ${row}`, `Port ${(row * 7) % 60}`]);
    const seen = right.map(([ship, port], row) => [ship, row % 5 === 0 ? `Port ${row + 1}` : port]);
    const table = withTruth(['Ship', 'Port'], seen, right);
    const references = [{ name: 'the register', pairs: right }];
    const [, { flags, proposals }] = await cleanWith(
      table,
      range(21, (row) => row),
      { references },
    );
    expect(proposals.map(({ row, after }) => [row, after])).toEqual(
      table.knownErrors[1].map((row) => [row, right[row][1]]),
    );
    expect(flags.at(-1).reason).toBe('Disagrees with the register, like 5 cells labelled wrong');
    expect(proposals.at(-1).factors).toContainEqual({
      role: 'resource',
      key: 'reference:the register',
      name: 'the register',
    });
  });

  it('goes by the majority when labels may be mistaken', async () => {
    const right = range(100, (row) => [row % 2 ? 'yes' : '']);
    const table = withTruth(
      ['Paid'],
      right.map(([value]) => [value || '?']),
      right,
    );
    const labels = [...[0, 1, 2, 3, 4].map(table.label), { row: 6, cells: [{ kind: 'right' }] }];
    const [{ flags }] = await rahaBaran.open(table.dirty, { ...OPTIONS, fallibleLabels: true }).clean(labels);
    expect([...flags.rows]).toEqual(table.knownErrors[0].filter((row) => row !== 6));
  });

  it('joins the chunks of a long column in order, and folds small patterns into broad ones', async () => {
    const right = range(25_000, (row) => [String(row)]);
    const table = withTruth(
      ['Length'],
      right.map(([value], row) => [value + 'abcdefgh'[row % 8]]),
      right,
    );
    const [{ proposals }] = await cleanWith(
      table,
      range(16, (row) => row),
      { knownErrors: table.knownErrors },
    );
    expect(proposals.map(({ after }) => [after])).toEqual(right);
    expect([...new Set(proposals.map(({ pattern }) => pattern))]).toEqual([
      'Corrected in a labelled row',
      ...[...'abcde'].map((letter) => `Remove “${letter}”`),
      'Remove text as in labelled rows',
    ]);
  });
});
