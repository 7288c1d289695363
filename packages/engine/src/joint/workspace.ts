import type { Table } from '@emend/table';
import { type ColumnFormat, sampleOf } from '@emend/values';
import { memoise } from '../memoise';
import { linkReferences } from '../profile/references';
import type { Claim } from './claims/claim';
import { Families } from './claims/families';
import { RowAligner } from './claims/shifts';
import { Consequences } from './context/consequences';
import type { Determinant } from './context/determinants';
import { Embeddings } from './context/embeddings';
import { type HeadCounts, headCountsOf } from './context/head-counts';
import type { TallyStore } from './context/poll';
import { RowFacts } from './context/row-facts';
import { RuleStore } from './lessons/rule-store';
import { Arithmetic } from './model/arithmetic';
import type { Survey } from './survey';
import { Knowledge } from './values/knowledge';
import { Lexicon } from './values/lexicon';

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
  readonly headCounts: (determinant: Determinant) => HeadCounts;
}

/** The survey as one thread uses it, with what that thread keeps between tasks. That saves work, and never changes a result. */
export interface Workspace {
  readonly columns: readonly ColumnWorkspace[];
}

const workspaces = new WeakMap<Table, { surveyId: number; opened: Promise<Workspace> }>();

export function workspaceFor(table: Table, survey: Survey): Promise<Workspace> {
  const known = workspaces.get(table);
  if (known?.surveyId === survey.id) return known.opened;
  const opened = open(table, survey);
  workspaces.set(table, { surveyId: survey.id, opened });
  return opened;
}

async function open(table: Table, survey: Survey): Promise<Workspace> {
  const { profiles, relations, shifts } = survey;
  const lexicons = table.columns.map((column, index) => new Lexicon(column, profiles[index]));
  const determinants = relations.map((found) => found.determinants);
  const aligner = new RowAligner(table, profiles);
  const realign = memoise((row: number) => aligner.realign(row, shifts[row]));

  const openColumn = async (lexicon: Lexicon, column: number): Promise<ColumnWorkspace> => {
    const { embeddings, equation, nullPartners } = relations[column];
    const sample = sampleOf(table.header[column], table.columns[column]);
    const knowledge = await Knowledge.open(lexicon, sample, survey.columns?.[column]);
    const arithmetic = equation && new Arithmetic(equation, lexicons, column);
    const references = linkReferences(table, column, survey.references ?? []);
    return {
      column,
      lexicon,
      knowledge,
      families: new Families(lexicon, knowledge, sample),
      determinants: determinants[column],
      consequences: new Consequences(lexicons, determinants, column),
      embeddings: new Embeddings(lexicons, embeddings),
      arithmetic,
      facts: new RowFacts(survey, lexicons, column, arithmetic, references, realign),
      nullPartners: nullPartners.map((other) => lexicons[other]),
      knownErrors: survey.knownErrors?.[column],
      rules: new RuleStore(lexicon.texts.length),
      ownClaims: [],
      tallies: new Map(),
      headCounts: memoise(({ grouping }: Determinant) => headCountsOf(lexicon, grouping)),
    };
  };
  return { columns: await Promise.all(lexicons.map(openColumn)) };
}
