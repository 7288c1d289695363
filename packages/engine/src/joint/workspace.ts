import type { Table } from '@emend/table';
import { type ColumnFormat, sampleOf } from '@emend/values';
import { keptByColumn } from '../profile/kept-by-column';
import { linkReferences } from '../profile/references';
import type { Claim } from './claims/claim';
import { Families } from './claims/families';
import { Consequences } from './context/consequences';
import { Determinant } from './context/determinant';
import { Embeddings } from './context/embeddings';
import { groupByColumn } from './context/grouping';
import type { TallyStore } from './context/poll';
import { RowFacts } from './context/row-facts';
import { RuleStore } from './lessons/rule-store';
import { Arithmetic } from './model/arithmetic';
import type { ColumnSurvey, Survey } from './survey';
import { Knowledge } from './values/knowledge';
import { Lexicon } from './values/lexicon';
import type { ValueProfile } from './values/value-profile';

/** A column's survey as one thread uses it, with what that thread keeps between tasks. That never changes a result. */
export interface ColumnWorkspace {
  readonly column: number;
  readonly lexicon: Lexicon;
  readonly knowledge: Knowledge;
  readonly families: Families;
  readonly determinants: readonly Determinant[];
  readonly consequences: Consequences;
  readonly embeddings: Embeddings;
  readonly arithmetic: Arithmetic | undefined;
  readonly facts: RowFacts;
  readonly nullPartners: readonly Lexicon[];
  readonly knownErrors: Uint32Array | undefined;
  readonly rules: RuleStore;
  /** By the values' slots: see `ownClaims`. */
  readonly ownClaims: ({ format: ColumnFormat | undefined; claims: readonly Claim[] } | undefined)[];
  readonly tallies: TallyStore;
}

/** Of all the columns, or of those in a round of labelling. */
export interface Workspace {
  readonly columns: readonly ColumnWorkspace[];
  /** By column. */
  readonly lexicons: ReadonlyMap<number, Lexicon>;
}

const keptLexicon = keptByColumn(
  (column, profile: ValueProfile) => new Lexicon(column, profile),
  ({ id }) => id,
);
const keptWorkspace = keptByColumn(
  (_, { table, survey }: { table: Table; survey: ColumnSurvey }) => open(table, survey),
  ({ survey }) => survey.id,
);

export const openColumn = (table: Table, survey: ColumnSurvey): Promise<ColumnWorkspace> =>
  keptWorkspace(table.columns[survey.column], { table, survey });

export function closeColumn({ columns }: Table, column: number): void {
  keptWorkspace.forget(columns[column]);
  keptLexicon.forget(columns[column]);
}

export async function workspaceFor(table: Table, survey: Survey): Promise<Workspace> {
  const columns = await Promise.all(survey.map((own) => openColumn(table, own)));
  return { columns, lexicons: new Map(columns.map(({ column, lexicon }) => [column, lexicon])) };
}

async function open(table: Table, survey: ColumnSurvey): Promise<ColumnWorkspace> {
  const { column, ties, profiles, settings, references = [], knownErrors } = survey;
  const lexicons: Record<number, Lexicon> = {};
  for (const [key, profile] of Object.entries(profiles))
    lexicons[Number(key)] = keptLexicon(table.columns[Number(key)], profile);
  const lexicon = lexicons[column];
  const sample = sampleOf(table.header[column], table.columns[column]);
  const knowledge = await Knowledge.open(lexicon, sample, settings);
  const arithmetic = ties.equation && new Arithmetic(ties.equation, lexicons, column);
  return {
    column,
    lexicon,
    knowledge,
    families: new Families(lexicon, knowledge, sample),
    determinants: ties.determinants.map((found) => new Determinant(found, lexicon, table, profiles)),
    consequences: new Consequences(lexicon, lexicons, ties.dependents, () =>
      groupByColumn(table, profiles, column),
    ),
    embeddings: new Embeddings(lexicons, ties.embeddings),
    arithmetic,
    facts: new RowFacts(survey, lexicons, arithmetic, linkReferences(table, column, references)),
    nullPartners: ties.nullPartners.map((other) => lexicons[other]),
    knownErrors,
    rules: new RuleStore(),
    ownClaims: [],
    tallies: new Map(),
  };
}
