import { counted, quote } from '@emend/text';
import type { SyntaxNode } from '@lezer/common';
import { FormulaError, fail, RowFailure } from './errors';
import { FUNCTIONS } from './functions';
import { type Argument, type Evaluate, type FormulaFunction, signatureOf } from './functions/definition';
import { OPERATORS } from './operators';
import { didYouMean } from './spelling';
import { columnReference, operandsOf, parse, spanOf, unquoted } from './syntax/tree';
import { asNumber, asText, checkLength, Decimal, hasTooManyDigits, TOO_MANY_DIGITS } from './values';

const MAX_DEPTH = 200;
/** Each has a bound of its own on its steps. */
const MAX_PATTERNS = 10;
const MAX_CHARACTERS_A_ROW = 2_000_000;

export interface Formula {
  /** The columns that it reads, each once. */
  readonly reads: readonly string[];
  /** Takes a row's texts in the order of `reads`. Gives the result, or why this row has none. */
  readonly run: (texts: readonly string[]) => string | { readonly reason: string };
}

/** There are no loops, and a function's work grows with its texts, so counting their characters bounds a row's work. */
const metered =
  (evaluate: Evaluate): Evaluate =>
  (row) => {
    const value = evaluate(row);
    if (typeof value !== 'string') return value;
    checkLength(value.length);
    row.charactersLeft -= value.length;
    return row.charactersLeft < 0 ? fail('The formula is too much work on this row.') : value;
  };

function countFault(definition: FormulaFunction, given: number): string | undefined {
  const least = definition.takes.filter((name) => !/[?…]$/.test(name)).length;
  const most = definition.takes.includes('…') ? Infinity : definition.takes.length;
  if (given >= least && given <= most) return undefined;
  const wanted =
    most === Infinity
      ? `at least ${counted(least, 'argument')}`
      : `${least < most ? `${least} or ` : ''}${counted(most, 'argument')}`;
  return `${signatureOf(definition)} takes ${wanted}, and here has ${given}.`;
}

class Compiler {
  readonly reads: string[] = [];
  private patternCount = 0;

  constructor(
    private readonly formula: string,
    private readonly columns: readonly string[],
  ) {}

  expression(node: SyntaxNode, depth: number): Evaluate {
    if (depth > MAX_DEPTH) refuse(node, `A formula can go at most ${MAX_DEPTH} operations deep.`);
    if (node.name === 'Number') return this.number(node);
    if (node.name === 'Name') return this.truth(node);
    if (node.name === 'Column') return metered(this.column(node));
    if (node.name === 'Call') return metered(this.call(node, depth));
    if (node.name === 'Text') {
      const { text } = unquoted(this.formula, node);
      return () => text;
    }
    const [left, right] = operandsOf(node).map((operand) => this.expression(operand, depth + 1));
    const sign = node.getChild('Operator');
    if (!sign) return left;
    if (!right)
      return this.textOf(sign) === '-' ? (row) => asNumber(left(row)).neg() : (row) => asNumber(left(row));
    const operate = OPERATORS[this.textOf(sign)];
    return metered((row) => operate(left(row), right(row)));
  }

  private textOf({ from, to }: SyntaxNode): string {
    return this.formula.slice(from, to);
  }

  private number(node: SyntaxNode): Evaluate {
    const number = new Decimal(this.textOf(node));
    return hasTooManyDigits(number) ? refuse(node, TOO_MANY_DIGITS) : () => number;
  }

  private truth(node: SyntaxNode): Evaluate {
    const name = this.textOf(node);
    const word = name.toUpperCase();
    if (word === 'TRUE' || word === 'FALSE') return () => word === 'TRUE';
    const guess = didYouMean(name, this.columns, columnReference);
    const definition = FUNCTIONS.get(word);
    if (definition && !guess)
      refuse(node, `Give this function its arguments, as in ${signatureOf(definition)}.`);
    return refuse(node, `Put a column's name in [brackets], and text in "quotes".${guess}`);
  }

  private column(node: SyntaxNode): Evaluate {
    const { text: name } = unquoted(this.formula, node);
    const count = this.columns.filter((column) => column === name).length;
    if (count === 0)
      refuse(node, `There is no column ${quote(name)}.${didYouMean(name, this.columns, columnReference)}`);
    if (count > 1) refuse(node, `More than one column is called ${quote(name)}. Rename one first.`);
    if (!this.reads.includes(name)) this.reads.push(name);
    const at = this.reads.indexOf(name);
    return (row) => row.texts[at];
  }

  private call(node: SyntaxNode, depth: number): Evaluate {
    const [head, ...operands] = operandsOf(node);
    const name = this.textOf(head);
    const definition =
      FUNCTIONS.get(name.toUpperCase()) ??
      refuse(head, `There is no function ${name}.${didYouMean(name, [...FUNCTIONS.keys()])}`);
    const fault = countFault(definition, operands.length);
    if (fault) refuse(node, fault);
    if (definition.takes.includes('pattern') && ++this.patternCount > MAX_PATTERNS) {
      refuse(node, `A formula can have at most ${MAX_PATTERNS} patterns.`);
    }
    const args = operands.map(
      (operand): Argument => ({
        ...spanOf(operand),
        evaluate: this.expression(operand, depth + 1),
        literal: operand.name === 'Text' ? unquoted(this.formula, operand).text : undefined,
      }),
    );
    return definition.compile(...args);
  }
}

function refuse(node: SyntaxNode, message: string): never {
  throw new FormulaError(message, spanOf(node));
}

/** Makes a function of a row out of closures. `columns` are those that it may name. Throws a FormulaError. */
export function compileFormula(formula: string, columns: readonly string[]): Formula {
  const compiler = new Compiler(formula, columns);
  const evaluate = compiler.expression(parse(formula), 0);
  return {
    reads: compiler.reads,
    run: (texts) => {
      try {
        return asText(evaluate({ texts, charactersLeft: MAX_CHARACTERS_A_ROW }));
      } catch (error) {
        if (error instanceof RowFailure) return error;
        throw error;
      }
    },
  };
}
