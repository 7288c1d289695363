import type { Span } from '../errors';
import { FormulaError } from '../errors';
import { isBlank, type Value } from '../values';

interface Row {
  readonly texts: readonly string[];
  /** How many more characters this row may read and write. */
  charactersLeft: number;
}

export type Evaluate = (row: Row) => Value;

export interface Argument extends Span {
  readonly evaluate: Evaluate;
  /** Its text, if it is written out in quotes. */
  readonly literal?: string;
}

type Compile = (...args: Argument[]) => Evaluate;

export interface FormulaFunction {
  readonly name: string;
  /** An argument that may be left out ends in "?". A last one of "…" stands for any number more. */
  readonly takes: readonly string[];
  readonly help: string;
  readonly example: readonly [formula: string, result: string];
  readonly compile: Compile;
}

export const signatureOf = ({ name, takes }: FormulaFunction): string => `${name}(${takes.join(', ')})`;

/** For a function that needs all its arguments worked out. */
export const eager =
  (run: (...values: Value[]) => Value): Compile =>
  (...args) => {
    const [a, b, c] = args.map(({ evaluate }) => evaluate);
    // The short cases make no array for each row.
    if (args.length === 1) return (row) => run(a(row));
    if (args.length === 2) return (row) => run(a(row), b(row));
    if (args.length === 3) return (row) => run(a(row), b(row), c(row));
    return (row) => run(...args.map(({ evaluate }) => evaluate(row)));
  };

/** The same, where a blank first argument gives a blank. */
export const unlessBlank = (run: (...values: Value[]) => Value): Compile =>
  eager((...values) => (isBlank(values[0]) ? '' : run(...values)));

/** Patterns and formats are written out, so that they are checked and prepared once. */
export function literalOf(argument: Argument, what: string): string {
  if (argument.literal === undefined) throw new FormulaError(`Write ${what} here, in quotes.`, argument);
  return argument.literal;
}
