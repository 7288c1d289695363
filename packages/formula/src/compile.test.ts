import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compileFormula } from './compile';
import { FormulaError } from './errors';
import { FUNCTIONS } from './functions';

function run(formula: string, a = '', b = '') {
  const compiled = compileFormula(formula, ['a', 'b']);
  return compiled.run(compiled.reads.map((name) => (name === 'a' ? a : b)));
}

describe('results', () => {
  test.each([
    ['0.1 + 0.2', '', '0.3'],
    ['1 + 2 * 3 - 4 - -1 & "x" = "4x"', '', 'TRUE'],
    ['(1 + 2) * 3 / 2 / 3', '', '1.5'],
    ['2 / 3', '', '0.666666666666667'],
    ['[a] / 2', '1e-20', '0.000000000000000000005'],
    ['[a] * -1', '0', '0'],
    ['[a] + 1', '12345678901234567890', '12345678901234567891'],
    ['if(true, [a], 1)', '007', '007'],
    ['MAX([a], 1) & COALESCE([b], [a])', '007', '007007'],
    ['[a] = "7"', '007', 'FALSE'],
    ['[a] = 7', '007', 'TRUE'],
    ['[a] = 0', '', 'FALSE'],
    ['[a] < "10"', '9', 'TRUE'],
    ['[a] >= "2024-01-02"', '3 Jan 2024', 'TRUE'],
    ['"say ""hi"""', '', 'say "hi"'],
    ['LEFT([a], 2) & LEN([a])', '👩‍👩‍👧e\u0301x', '👩‍👩‍👧e\u03013'],
    ['RIGHT([a], 0)', 'abc', ''],
    ['SUBSTITUTE([a], "e", "$&")', 'e\u0301e', 'e\u0301$&'],
    ['FIND("x", [a])', '🇬🇧x', '2'],
    ['UNACCENT([a])', 'Øe\u0301 й ² 한', 'Oe й ² 한'],
    ['ITEM([a], ",", 3) & ITEM([a], ",", 9)', 'a,,c', 'c'],
    ['SORTITEMS([a], ";")', '10; 9;;-1', '-1;9;10'],
    ['VALUE([a], ".")', '1,23,456.50', '123456.5'],
    ['TEXT([a], "$#,##0.00")', '-1234.565', '-$1,234.57'],
    ['TEXT([a], "0.0%")', '-0.0001', '0.0%'],
    ['TEXT([a], "dddd d mmm yyyy")', '0099-03-01', 'Sunday 1 Mar 0099'],
    ['YEAR([a]) & ROUND([a]) & TEXT([a], "0")', '', ''],
    ['ROUND([a], -2)', '-1250', '-1300'],
    ['EDATE([a], -13)', '1970-03-31', '1969-02-28'],
    ['DATEVALUE([a], "D/M/YYYY HH:mm")', '1/2/1950 23:59', '1950-02-01'],
    ['REGEXEXTRACT([a], "(x)?b", 1)', 'ab', ''],
    ['IF(ISBLANK([a]), "none", 1 / [a])', '', 'none'],
  ])('%s of %j is %j', (formula, a, result) => {
    expect(run(formula, a)).toBe(result);
  });

  test('sums and products of decimals are those of whole numbers', () => {
    const cents = fc.bigInt(-(10n ** 30n), 10n ** 30n);
    fc.assert(
      fc.property(cents, cents, (a, b) => {
        expect(run('([a] * [b] + [a]) * 10000', `${a}e-2`, `${b}e-2`)).toBe(String(a * b + 100n * a));
      }),
      { seed: 1 },
    );
  });
});

describe('a row that fails', () => {
  test.each([
    ['[a] + 1', '1,234', 'could mark thousands or decimals'],
    ['[a] + 1', '', 'A blank is not a number'],
    ['[a] + 1', '1e999', 'at most 100 digits'],
    ['VALUE([a], ".")', '1,5', 'is not a number with'],
    ['[a] < "b"', 'a', '“a” is not a number or a date'],
    ['1 / [a]', '0.0', 'divided by zero'],
    ['YEAR([a])', '03/04/2024', 'which part is the day'],
    ['YEAR([a])', '2023-02-29', 'is not a date'],
    ['DATE(2023, 2, [a])', '29', 'no day 29'],
    ['EDATE("2024-01-01", [a])', '999999999', 'outside the years'],
    ['LEFT("abc", [a])', '1.5', 'not a whole number'],
    ['IF([a], 1, 2)', 'yes', 'neither TRUE nor FALSE'],
    ['PADLEFT("x", [a], "0")', '999999999', 'longer than 100,000'],
  ])('%s of %j says %j', (formula, a, reason) => {
    expect(run(formula, a)).toEqual({ reason: expect.stringContaining(reason) });
  });

  test('has its length and work bounded, even within IFERROR, and the next row starts afresh', () => {
    const long = 'x'.repeat(90_000);
    expect(run('SUBSTITUTE([a], "x", [a])', long)).toEqual({ reason: expect.stringContaining('longer') });
    const heavy = compileFormula(`IFERROR(${Array(30).fill('LEN([a])').join('+')}, 0)`, ['a']);
    expect(heavy.run([long])).toEqual({ reason: expect.stringContaining('too much work') });
    expect(heavy.run(['x'])).toBe('30');
    const costly = compileFormula('REGEXEXTRACT([a], "(.?){300}[a-m].{20}$")', ['a']);
    expect(costly.run([`${'a'.repeat(20_000)}${long.slice(0, 20)}`])).toEqual({
      reason: expect.stringContaining('too much work'),
    });
    expect(costly.run(['a'.repeat(21)])).toBe('a'.repeat(21));
  });

  test('any function of any values gives whole characters or a reason', () => {
    const odd = ['', ' ', '0', '-1', '2', '1e99', '.', ',', 'TRUE', '2024-01-31', 'é😀', '😀', '999999999'];
    fc.assert(
      fc.property(
        fc.constantFrom(...FUNCTIONS.keys()),
        fc.array(fc.constantFrom(...odd), { minLength: 1, maxLength: 4 }),
        (name, args) => {
          const formula = `${name}(${args.map((text) => `"${text}"`)})`;
          if (faultOf(formula)) return;
          const result = run(formula);
          expect(typeof result === 'string' ? result.isWellFormed() : result.reason !== '').toBe(true);
          expect(JSON.stringify(result)).not.toMatch(/NaN|undefined/);
        },
      ),
      { seed: 1, numRuns: 5000 },
    );
  });
});

function faultOf(formula: string): FormulaError | undefined {
  try {
    compileFormula(formula, ['Unit price', 'Name', 'Twice', 'Twice']);
  } catch (error) {
    if (error instanceof FormulaError) return error;
    throw error;
  }
}

describe('a formula that cannot run', () => {
  test.each([
    ['‹›', 'A value is missing'],
    ['1 + ‹›', 'A value is missing'],
    ['LEFT([Name], ‹›)', 'A value is missing'],
    ['TRIM([Name]‹›', 'A closing bracket is missing'],
    ['1‹)›', 'does not belong'],
    ['[Name] ‹"›x"', 'An operator'],
    ["1 & ‹'›x'", 'straight double quotes'],
    ['LEFT([Name]‹;› 2)', 'commas'],
    ['‹=›1', 'needs no ='],
    ['1 & ‹"a""›', 'needs a "'],
    ['‹[Name›', 'needs a ]'],
    ['2 * ‹[unit prise]›', 'Did you mean [Unit price]?'],
    ['‹name› & 1', 'Did you mean [Name]?'],
    ['‹[Twice]›', 'More than one column'],
    ['‹TRMI›([Name])', 'Did you mean TRIM?'],
    ['‹constructor›(1)', 'There is no function'],
    ['1 & ‹LEFT()›', 'takes 1 or 2 arguments, and here has 0'],
    ['REGEXTEST([Name], ‹"("›)', 'cannot be read'],
    ['REGEXTEST("a", ‹[Name]›)', 'in quotes'],
    ['REGEXREPLACE([Name], "a", ‹"$1"›)', 'no group'],
    ['TEXT(1, ‹"HH:mm"›)', 'Write a format'],
    ['DATEVALUE([Name], ‹"D/M"›)', 'day, month and year'],
  ])('%s says %j', (marked, message) => {
    expect(faultOf(marked.replace(/[‹›]/g, ''))).toMatchObject({
      message: expect.stringContaining(message),
      start: marked.indexOf('‹'),
      end: marked.indexOf('›') - 1,
    });
  });

  test('is refused past its limits', () => {
    expect(faultOf('1'.repeat(5001))?.message).toContain('5,000 characters');
    expect(faultOf(`${'('.repeat(250)}1${')'.repeat(250)}`)?.message).toContain('deep');
    expect(faultOf(`${'-'.repeat(4999)}1`)).toBeDefined();
    expect(faultOf(Array(11).fill('REGEXTEST("a", "a")').join('&'))?.message).toContain('10 patterns');
  });

  test('has its fault within its text, whatever is typed', () => {
    const piece = fc.constantFrom(...'( ) , " [ ] [Name] IF TRIM( 1 . - & < = 😀 ;'.split(' '), ' ');
    fc.assert(
      fc.property(fc.string({ unit: piece }), (formula) => {
        const { start = 0, end = 0 } = faultOf(formula) ?? {};
        expect(start >= 0 && start <= end && end <= formula.length).toBe(true);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
