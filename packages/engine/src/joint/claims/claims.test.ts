import { SURE } from '@emend/table';
import { likenessOf, nameOf } from '@emend/text';
import { describe, expect, it } from 'vitest';
import { methods } from '../../methods';
import { OPTIONS, runThrough, withTruth } from '../../testing/deliveries';
import { cleaned, cleanedColumn } from '../testing/cleaning';
import { picker, times } from '../testing/surveyed';

const pick = picker('claims');
const many = (count, values) => times(count, () => pick(values));
const DAYS = times(60, (at) => `2024-${10 + (at % 3)}-${10 + (at % 19)}`);
const TOWNS = ['Málaga', 'Port-Louis', 'Tromsø', 'Leeds'];

describe('with no labels', () => {
  it.each([
    ['stray spaces', times(40, (at) => `Yard ${at}`), ' Elm\u00a0 Mill\u200b', 'Elm Mill', true],
    ['a minority format', DAYS, '3 March 2024', '2024-03-03', true],
    ['a space that the style lacks', times(40, (at) => `${at},50 €`), '7,25\u00a0€', '7,25 €', true],
    ['a serial', DAYS, '45600', '2024-11-04', true],
    ['a wrong encoding', many(60, ['Tea', 'Cocoa']), 'CafÃ©', 'Café', true],
    ['a spreadsheet error', DAYS, '#REF!', '', false],
    ['another null', [...DAYS, '', '', ''], 'n/a', '', false],
    ['another case', many(80, TOWNS), 'LEEDS', 'Leeds', false],
    ['a lost accent', many(80, TOWNS), 'Tromso', 'Tromsø', false],
    ['other punctuation', many(80, TOWNS), 'Port Louis', 'Port-Louis', false],
  ])('tidies %s', async (_, usual, before, after, isSure) => {
    const { proposals } = await cleanedColumn('Value', [before, ...usual]);
    expect(proposals).toMatchObject([{ row: 0, after, isTidying: true }]);
    expect(proposals[0].confidence >= SURE).toBe(isSure);
  });

  it.each([
    [
      'a typo that was made three times',
      [...many(3, ['Lodnon']), ...many(120, ['London', 'Bristol'])],
      ['Lodnon → London'],
    ],
    [
      'a letter that is short for a category',
      ['F', 'F', 'M', ...many(40, ['Male', 'Female'])],
      ['F → Female', 'M → Male'],
    ],
  ])('suggests mending %s', async (_, values, changes) => {
    expect((await cleanedColumn('Value', values)).changes).toEqual(changes);
  });

  it('flags what the type cannot read, and says which type that is', async () => {
    const { flags, proposals, findings } = await cleanedColumn('Sent', ['soon', ...DAYS]);
    expect(flags).toMatchObject([{ row: 0, reason: 'Cannot be read as this column’s type: date' }]);
    expect([proposals, findings[1].format]).toEqual([[], { type: 'date', example: '2024-10-10' }]);
  });

  it('flags a misspelt word that no other row has', async () => {
    const remarks = times(60, (at) => `parcel ${at} was ${pick(['late', 'torn', 'fine'])}`);
    const { flags } = await cleanedColumn('Remark', ['the couirer signed', ...remarks]);
    expect(flags).toMatchObject([{ row: 0, reason: expect.stringContaining('“the courier signed”') }]);
  });

  it('counts a large group of variants among the errors left, though it proposes nothing', async () => {
    const values = [
      ...many(90, ['Nurse']),
      ...many(100, ['nurse']),
      ...many(90, ['Cook']),
      ...many(80, ['cook']),
    ];
    const { findings, proposals } = await cleanedColumn('Job', values);
    expect(proposals).toEqual([]);
    expect(findings[1].errorsLeft).toBeGreaterThan(40);
  });
});

describe('a column’s settings', () => {
  it('choose its style', async () => {
    const { changes } = await cleanedColumn('Sent', DAYS.slice(0, 2), [], {
      columns: [{}, { type: 'date', style: '31/12/2020' }],
    });
    expect(changes).toEqual(['2024-10-10 → 10/10/2024', '2024-11-11 → 11/11/2024']);
  });

  it('take its type away', async () => {
    const { changes } = await cleanedColumn('Sent', ['3 March 2024', ...DAYS], [], {
      columns: [{}, { type: 'text' }],
    });
    expect(changes).toEqual([]);
  });
});

describe('labels', () => {
  it('change the house style', async () => {
    const entries = times(50, (at) => [`£${at + 1},200.50`, `${at + 1}200.5`]);
    const { proposals } = await cleanedColumn('Cost', entries, [0, 1, 2]);
    expect(proposals.map(({ after, confidence }) => [after, confidence >= SURE])).toEqual(
      entries.slice(3).map(([, right]) => [right, true]),
    );
  });

  it('are needed to change the case of a value that has no twin', async () => {
    const usual = times(60, (at) => `Yard ${'ab'.repeat(at + 1)}`);
    const entries = [['timber yard', 'Timber Yard'], 'AUBURN MILL', ...usual];
    expect((await cleanedColumn('Site', entries)).changes).toEqual([]);
    expect((await cleanedColumn('Site', entries, [0])).changes).toEqual(['AUBURN MILL → Auburn Mill']);
  });

  it('stop a tidying that they refuse', async () => {
    const entries = [...times(6, (at) => `${at + 13} March 2024`), ...DAYS];
    expect((await cleanedColumn('Sent', entries, [0, 1, 10, 11, 12])).changes).toEqual([]);
  });

  it('carry an alias to the other spellings of it, and make like ones likelier', async () => {
    const names = [
      'Northern Rail Union',
      'Bay Area Ferries',
      'Old Town Trams',
      'Valley Bus Lines',
      'High Peak Coaches',
    ];
    const initials = names.map((name) => [name.replace(/[^A-Z]/g, ''), name]);
    const entries = [...initials, ['N.R.U.', names[0]], ...initials, ...initials, ...many(150, names)];
    const confidences = async (labelled) => {
      const { proposals } = await cleanedColumn('Carrier', entries, labelled);
      expect(proposals.map(({ after }) => after)).toEqual(proposals.map(({ row }) => entries[row][1]));
      return Object.fromEntries(proposals.map(({ before, confidence }) => [before, confidence]));
    };
    const [none, one, three] = await Promise.all([[], [0], [0, 1, 2]].map(confidences));
    expect(none).toEqual({});
    expect(one.NRU).toBeGreaterThan(SURE);
    expect(one['N.R.U.']).toBeGreaterThan(one.VBL);
    expect(three.VBL).toBeGreaterThan(one.VBL);
    expect(three.VBL).toBeLessThan(SURE);
  });

  it.each([1, 2, 3, 4, 5])(
    'are asked of a group of variants that the scan would miss, with seed %i',
    async (seed) => {
      const right = times(30_000, (row) => [
        `R${row}`,
        row % 500 < 2 ? 'stonemason' : pick(['Cook', 'nurse']),
      ]);
      const seen = right.map((cells, row) => (row % 500 === 0 ? cells.with(1, 'Stonemason') : cells));
      const { findings } = await runThrough(methods.joint, withTruth(['Row', 'Job'], seen, right), {
        ...OPTIONS,
        seed,
        budget: 5,
      });
      expect(findings[1].proposals.filter(({ after }) => after === 'stonemason')).toHaveLength(60);
    },
  );
});

it.each([
  ['PORT LOUIS', 'Port-Louis', 'variant'],
  ['The Journal of Botany', 'Botany Journal', 'wording'],
  ['RSB', 'Royal Society of Botany', 'initials'],
  ['J Exp Bot', 'Journal of Experimental Botany', 'abbreviation'],
  ['Teheran', 'Tehran', 'spelling'],
  ['Acme', 'Acme Trading Ltd', 'extension'],
  ['Ward 12', 'Ward 13', undefined],
  ['Leeds', 'York', undefined],
])('likens %s and %s as %s', (a, b, likeness) => {
  expect([likenessOf(nameOf(a), nameOf(b)), likenessOf(nameOf(b), nameOf(a))]).toEqual([likeness, likeness]);
});

describe('a shifted row', () => {
  const HEADER = ['Firm', 'Since', 'Town', 'Staff', 'Open'];
  const right = times(300, (row) => [
    `${pick(['Oak', 'Elm', 'Ash'])} ${pick(['Works', 'Mill', 'Yard'])}${row % 4 ? '' : ', Inc'}`,
    DAYS[row % 60],
    pick(TOWNS),
    String(10 + (row % 80)),
    pick(['yes', 'no']),
  ]);
  const repaired = async (cells) => {
    const { proposals, flags } = await cleaned(HEADER, right.with(0, cells), right);
    const row = cells.map((text, column) => proposals.find((each) => each.column === column)?.after ?? text);
    return {
      row,
      flagged: flags.map(({ column }) => column),
      kinds: proposals.map(({ isTidying }) => isTidying),
    };
  };

  it('is put together again where a comma split a value, and the value that it lost is flagged', async () => {
    const { row, flagged, kinds } = await repaired([...right[0][0].split(','), ...right[0].slice(1, 4)]);
    expect(row.slice(0, 4)).toEqual(right[0].slice(0, 4));
    expect(flagged).toContain(4);
    expect(kinds).not.toContain(true);
  });

  it('is moved back where a cell was left out', async () => {
    const { row } = await repaired([right[0][0], ...right[0].slice(2), '']);
    expect(row.slice(2)).toEqual(right[0].slice(2));
  });
});

describe('what the dataset knows', () => {
  const rows = times(60, (row) => [`Site ${row}`, ['North', 'South', 'East'][row % 3]]);

  it('repairs by a reference table, and credits it', async () => {
    const references = [{ name: 'Sites', pairs: rows }];
    const { proposals } = await cleaned(['Site', 'Zone'], rows.with(0, ['Site 0', 'East']), rows, [], {
      references,
    });
    expect(proposals).toMatchObject([{ row: 0, after: 'North', reason: 'Sites says “North”' }]);
    expect(proposals[0].factors).toContainEqual({ role: 'resource', key: 'reference:Sites', name: 'Sites' });
  });

  it('takes a broken rule as evidence, and names it as a factor', async () => {
    const seen = times(200, (row) => [`Depot ${row % 4}`, row % 23 ? ['road', 'rail'][row % 2] : 'canal']);
    const factor = { role: 'rule', key: 'rule:1', name: 'Depot decides Route' };
    const broken = [...seen.keys()].filter((row) => row % 23 === 0);
    const clean = (rules) => cleaned(['Depot', 'Route'], seen, seen, [], { rules });
    expect((await clean([])).proposals).toEqual([]);
    const { proposals } = await clean([{ factor, broken: [[], broken] }]);
    expect(proposals.map(({ row }) => row)).toEqual(broken);
    expect(proposals[0].factors).toContainEqual(factor);
  });
});
