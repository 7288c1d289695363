import { foldLetters } from '@emend/text';
import type { SyntaxNode } from '@lezer/common';
import type { Span } from './errors';
import { FUNCTIONS } from './functions';
import type { FormulaFunction } from './functions/definition';
import { columnReference, treeOf, unquoted } from './syntax/tree';

/** Text to put in place of a stretch of the formula. */
export interface Completion extends Span {
  readonly kind: 'column' | 'function';
  readonly name: string;
  readonly text: string;
}

/** The names that begin with what was typed, then those that hold it. */
function matching(names: Iterable<string>, typed: string): string[] {
  const sought = foldLetters(typed);
  return Array.from(names, (name) => ({ name, at: foldLetters(name).indexOf(sought) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => Math.sign(a.at) - Math.sign(b.at))
    .map(({ name }) => name);
}

/** What could finish the column or the word that is being typed at a position. */
export function completionsAt(formula: string, position: number, columns: readonly string[]): Completion[] {
  const node = treeOf(formula).resolveInner(position, -1);
  const start = node.from;
  const columnsFor = (typed: string, end: number) =>
    matching(columns, typed).map(
      (name): Completion => ({ kind: 'column', name, text: columnReference(name), start, end }),
    );
  if (node.name === 'Column') {
    const { isClosed } = unquoted(formula, node);
    if (isClosed && position === node.to) return [];
    // A bracket that has just been opened runs on over what follows it, which must stay.
    const isWhole = isClosed && !formula.slice(position, node.to).includes('[');
    return columnsFor(formula.slice(start + 1, position).replaceAll(']]', ']'), isWhole ? node.to : position);
  }
  if (node.name !== 'Name') return [];
  const typed = formula.slice(start, position);
  const end = formula[node.to] === '(' ? node.to + 1 : node.to;
  const all = [
    ...columnsFor(typed, node.to),
    ...matching(FUNCTIONS.keys(), typed).map(
      (name): Completion => ({ kind: 'function', name, text: `${name}(`, start, end }),
    ),
  ];
  const isLater = ({ name }: Completion) => Number(!foldLetters(name).startsWith(foldLetters(typed)));
  return all.sort((a, b) => isLater(a) - isLater(b));
}

export type FunctionHelp = Omit<FormulaFunction, 'compile'>;

export const helpOf = (name: string): FunctionHelp | undefined => FUNCTIONS.get(name.toUpperCase());

/** The innermost call whose brackets hold a position, and which of its arguments is there, from 0. */
export function callAt(
  formula: string,
  position: number,
): { help: FunctionHelp; argument: number } | undefined {
  const before = formula.slice(0, position).trimEnd().length;
  for (let node: SyntaxNode | null = treeOf(formula).resolveInner(before, -1); node; node = node.parent) {
    const [name, open, close] = ['Name', '(', ')'].map((part) => node?.getChild(part));
    if (node.name !== 'Call' || !name || !open || before < open.to || (close && before >= close.to)) continue;
    const help = helpOf(formula.slice(name.from, name.to));
    if (!help) return undefined;
    const commas = node.getChildren(',').filter(({ to }) => to <= before).length;
    return { help, argument: help.takes.includes('…') ? Math.min(commas, help.takes.length - 1) : commas };
  }
  return undefined;
}
