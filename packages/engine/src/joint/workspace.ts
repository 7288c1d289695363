import type { Table } from '@emend/table';
import { memoise } from '../memoise';
import { Consequences } from './context/consequences';
import type { Determinant } from './context/determinants';
import { Embeddings } from './context/embeddings';
import { HeadCounts } from './context/head-counts';
import type { TallyStore } from './context/poll';
import { Arithmetic } from './model/arithmetic';
import { RuleStore } from './rules/rule-store';
import type { Survey } from './survey';
import { Lexicon } from './values/lexicon';

export interface ColumnWorkspace {
  readonly column: number;
  readonly lexicon: Lexicon;
  readonly determinants: readonly Determinant[];
  readonly consequences: Consequences;
  readonly embeddings: Embeddings;
  readonly arithmetic: Arithmetic | undefined;
  readonly nullPartners: readonly Lexicon[];
  readonly knownErrors: Uint32Array | undefined;
  readonly rules: RuleStore;
  readonly tallies: TallyStore;
  readonly headCounts: (determinant: Determinant) => HeadCounts;
}

/** The survey as one thread uses it, with what that thread keeps between tasks. That saves work, and never changes a result. */
export interface Workspace {
  readonly surveyId: number;
  readonly columns: readonly ColumnWorkspace[];
}

const workspaces = new WeakMap<Table, Workspace>();

export function workspaceFor(table: Table, { id, profiles, relations, knownErrors }: Survey): Workspace {
  const known = workspaces.get(table);
  if (known?.surveyId === id) return known;
  const lexicons = table.columns.map((column, index) => new Lexicon(column, profiles[index]));
  const determinants = relations.map((found) => found.determinants);
  const columns = lexicons.map((lexicon, column) => ({
    column,
    lexicon,
    determinants: determinants[column],
    consequences: new Consequences(lexicons, determinants, column),
    embeddings: new Embeddings(lexicons, relations[column].embeddings),
    arithmetic: relations[column].equation && new Arithmetic(relations[column].equation, lexicons, column),
    nullPartners: relations[column].nullPartners.map((other) => lexicons[other]),
    knownErrors: knownErrors?.[column],
    rules: new RuleStore(lexicon.texts.length),
    tallies: new Map(),
    headCounts: memoise(({ grouping }: Determinant) => new HeadCounts(lexicon, grouping)),
  }));
  const workspace = { surveyId: id, columns };
  workspaces.set(table, workspace);
  return workspace;
}
