import { figure, quote } from '@emend/text';
import type { SyntaxNode } from '@lezer/common';
import { FormulaError, type Span } from '../errors';
import { parser } from './parser';

const MAX_FORMULA_LENGTH = 5000;

export const spanOf = ({ from, to }: SyntaxNode): Span => ({ start: from, end: to });

/** Any text has a tree. What does not fit the grammar is in error nodes. */
export const treeOf = (formula: string): SyntaxNode => parser.parse(formula).topNode;

/** All that lies below `top`, in the order of the text. */
export function nodesOf(top: SyntaxNode): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  for (const cursor = top.cursor(); cursor.next(); ) nodes.push(cursor.node);
  return nodes;
}

const OPERANDS = new Set(['Number', 'Text', 'Column', 'Name', 'Call', 'Group', 'Signed', 'Binary']);

/** The expressions right below a node. A call's first is its name. */
export function operandsOf(node: SyntaxNode): SyntaxNode[] {
  const operands: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (OPERANDS.has(child.name)) operands.push(child);
  }
  return operands;
}

/** What a text or a column says, between its marks. Inside, the closing mark is written twice. */
export function unquoted(formula: string, { from, to }: SyntaxNode): { text: string; isClosed: boolean } {
  const mark = formula[from] === '[' ? ']' : '"';
  const pieces = formula.slice(from + 1, to).split(mark + mark);
  const isClosed = pieces[pieces.length - 1].endsWith(mark);
  return { text: pieces.join(mark).slice(0, isClosed ? -1 : undefined), isClosed };
}

/** A column's name as a formula writes it. */
export const columnReference = (name: string): string => `[${name.replaceAll(']', ']]')}]`;

const HINTS: [RegExp, string][] = [
  [/^['‘’“”]/, 'Put text between straight double quotes, as in "text".'],
  [/^;/, 'Put commas between arguments.'],
  [/^(!=|=)/, 'Compare with =, <>, <, <=, > or >=. A formula needs no = at its start.'],
  [/^[\p{L}\p{N}"[]/u, 'An operator, such as & or +, or a comma is missing before it.'],
];

function syntaxError(formula: string, node: SyntaxNode): FormulaError {
  const rest = formula.slice(node.from).trimStart();
  const start = formula.length - rest.length;
  const lacksValue = /(^|[-+*/&=<>,(])\s*$/.test(formula.slice(0, start));
  if (lacksValue && /^($|[,)])/.test(rest)) {
    return new FormulaError('A value is missing here.', { start, end: start });
  }
  if (rest === '') return new FormulaError('A closing bracket is missing.', { start, end: start });
  const [found] = /^[\p{L}\p{N}]+|^./su.exec(rest) ?? [rest];
  const hint = HINTS.find(([pattern]) => pattern.test(rest))?.[1] ?? '';
  return new FormulaError(`${quote(found)} does not belong here. ${hint}`.trim(), {
    start,
    end: start + found.length,
  });
}

/** The expression that a formula is. Throws a FormulaError at the first fault in its syntax. */
export function parse(formula: string): SyntaxNode {
  if (formula.length > MAX_FORMULA_LENGTH) {
    throw new FormulaError(`A formula can have at most ${figure(MAX_FORMULA_LENGTH)} characters.`, {
      start: MAX_FORMULA_LENGTH,
      end: formula.length,
    });
  }
  const top = treeOf(formula);
  for (const node of nodesOf(top)) {
    if (node.type.isError) throw syntaxError(formula, node);
    if (node.name === 'Text' && !unquoted(formula, node).isClosed) {
      throw new FormulaError('This text needs a " at its end.', spanOf(node));
    }
    if (node.name === 'Column' && !unquoted(formula, node).isClosed) {
      throw new FormulaError("This column's name needs a ] at its end.", spanOf(node));
    }
  }
  return operandsOf(top)[0];
}
