import { fail, RowFailure } from '../errors';
import { areEqual } from '../operators';
import { asTruth, isBlank, shown } from '../values';
import { eager, type FormulaFunction } from './definition';

export const CONDITIONS: FormulaFunction[] = [
  {
    name: 'IF',
    takes: ['condition', 'then', 'otherwise'],
    help: 'One of two values, by a condition.',
    example: ['IF(12 > 10, "large", "small")', 'large'],
    compile: (condition, yes, no) => (row) => (asTruth(condition.evaluate(row)) ? yes : no).evaluate(row),
  },
  {
    name: 'AND',
    takes: ['condition', '…'],
    help: 'Whether all are true. It stops at the first that is not.',
    example: ['AND(1 < 2, "a" = "A")', 'FALSE'],
    compile:
      (...conditions) =>
      (row) =>
        conditions.every(({ evaluate }) => asTruth(evaluate(row))),
  },
  {
    name: 'OR',
    takes: ['condition', '…'],
    help: 'Whether any is true. It stops at the first that is.',
    example: ['OR(1 < 2, "a" = "A")', 'TRUE'],
    compile:
      (...conditions) =>
      (row) =>
        conditions.some(({ evaluate }) => asTruth(evaluate(row))),
  },
  {
    name: 'NOT',
    takes: ['condition'],
    help: 'The opposite of a condition.',
    example: ['NOT(1 = 2)', 'TRUE'],
    compile: eager((condition) => !asTruth(condition)),
  },
  {
    name: 'IFERROR',
    takes: ['value', 'otherwise'],
    help: 'A value, or another where it fails.',
    example: ['IFERROR(1 / 0, "none")', 'none'],
    compile: (value, otherwise) => (row) => {
      try {
        return value.evaluate(row);
      } catch (error) {
        if (!(error instanceof RowFailure) || row.charactersLeft < 0) throw error;
        return otherwise.evaluate(row);
      }
    },
  },
  {
    name: 'SWITCH',
    takes: ['value', 'case', 'result', '…'],
    help: 'The result after the first case that equals the value. A last argument alone is for all other values.',
    example: ['SWITCH("N", "Y", "yes", "N", "no", "unknown")', 'no'],
    compile:
      (subject, ...cases) =>
      (row) => {
        const value = subject.evaluate(row);
        for (let at = 0; at < cases.length; at += 2) {
          const candidate = cases[at].evaluate(row);
          if (at === cases.length - 1) return candidate;
          if (areEqual(value, candidate)) return cases[at + 1].evaluate(row);
        }
        return fail(`${shown(value)} is none of the cases of SWITCH.`);
      },
  },
  {
    name: 'COALESCE',
    takes: ['value', '…'],
    help: 'The first value that is not blank.',
    example: ['COALESCE("", " ", "n/a")', 'n/a'],
    compile:
      (...args) =>
      (row) => {
        for (const { evaluate } of args) {
          const value = evaluate(row);
          if (!isBlank(value)) return value;
        }
        return '';
      },
  },
  {
    name: 'ISBLANK',
    takes: ['value'],
    help: 'Whether a value is empty, or only spaces.',
    example: ['ISBLANK(" ")', 'TRUE'],
    compile: eager(isBlank),
  },
];
