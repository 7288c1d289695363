import { columnReference, nodesOf, treeOf, unquoted } from './syntax/tree';

const referencesIn = (formula: string) =>
  nodesOf(treeOf(formula))
    .filter((node) => node.name === 'Column')
    .map((node) => ({ node, name: unquoted(formula, node).text }));

/** The columns that a formula names, each once, in order. It need not be a valid one. */
export const formulaColumns = (formula: string): string[] => [
  ...new Set(referencesIn(formula).map(({ name }) => name)),
];

/** The formula with other names for its columns, and all else as it was written. */
export const renameInFormula = (formula: string, rename: (name: string) => string): string =>
  referencesIn(formula).reduceRight(
    (text, { node, name }) => text.slice(0, node.from) + columnReference(rename(name)) + text.slice(node.to),
    formula,
  );
