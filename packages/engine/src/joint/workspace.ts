import type { Factor, Table } from '@emend/table';
import { type ColumnFormat, sampleOf } from '@emend/values';
import { hasBit } from '../bit-set';
import { memoise } from '../memoise';
import { linkReferences, type ReferenceLink } from '../profile/references';
import type { Claim } from './claims/claim';
import { Families } from './claims/families';
import { type Realigned, RowAligner } from './claims/shifts';
import { Consequences } from './context/consequences';
import type { Determinant } from './context/determinants';
import { Embeddings } from './context/embeddings';
import { HeadCounts } from './context/head-counts';
import type { TallyStore } from './context/poll';
import { Arithmetic } from './model/arithmetic';
import { RuleStore } from './rules/rule-store';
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
  readonly references: readonly ReferenceLink[];
  readonly nullPartners: readonly Lexicon[];
  readonly knownErrors: Uint32Array | undefined;
  readonly rules: RuleStore;
  /** By the values' slots: see `ownClaims`. */
  readonly ownClaims: ({ format: ColumnFormat | undefined; claims: readonly Claim[] } | undefined)[];
  readonly tallies: TallyStore;
  readonly headCounts: (determinant: Determinant) => HeadCounts;
  /** A shifted row as it should be. */
  realigned(row: number): Realigned | undefined;
  /** Whether a shift lost the cell's own value. */
  isDisplaced(row: number): boolean;
  /** Whether another column says that this one does not apply. */
  isBlankExpected(row: number): boolean;
  /** Whether arithmetic or a reference table bears the cell out. */
  isConfirmed(row: number): boolean;
  /** One of the dataset's rules that the cell breaks. */
  brokenRule(row: number): Factor | undefined;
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
  const realigned = (row: number) => (shifts[row] === 0 ? undefined : realign(row));

  const openColumn = async (lexicon: Lexicon, column: number): Promise<ColumnWorkspace> => {
    const { embeddings, equation, nullPartners, blankReason } = relations[column];
    const sample = sampleOf(table.header[column], table.columns[column]);
    const knowledge = await Knowledge.open(lexicon, sample, survey.columns?.[column]);
    const arithmetic = equation && new Arithmetic(equation, lexicons, column);
    const references = linkReferences(table, column, survey.references ?? []);
    const broken = survey.broken?.[column];
    const isInReference = (row: number) =>
      references.some(({ objectsAt }) => objectsAt(row)?.includes(lexicon.inRow(row).text));
    return {
      column,
      lexicon,
      knowledge,
      families: new Families(lexicon, knowledge),
      determinants: determinants[column],
      consequences: new Consequences(lexicons, determinants, column),
      embeddings: new Embeddings(lexicons, embeddings),
      arithmetic,
      references,
      nullPartners: nullPartners.map((other) => lexicons[other]),
      knownErrors: survey.knownErrors?.[column],
      rules: new RuleStore(lexicon.texts.length),
      ownClaims: [],
      tallies: new Map(),
      headCounts: memoise(({ grouping }: Determinant) => new HeadCounts(lexicon, grouping)),
      realigned,
      isDisplaced: (row) => shifts[row] !== 0 && realign(row).cells[column] === undefined,
      isBlankExpected: (row) =>
        blankReason !== undefined && hasBit(blankReason.codes, lexicons[blankReason.column].codes[row]),
      isConfirmed: (row) => arithmetic?.holdsIn(row) || (references.length > 0 && isInReference(row)),
      brokenRule: (row) => broken && survey.rules?.[broken[row] - 1],
    };
  };
  return { columns: await Promise.all(lexicons.map(openColumn)) };
}
