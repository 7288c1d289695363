import { groupBy } from '@emend/table';
import { Claims } from '../claims/claims';
import type { Scores } from '../claims/track-record';
import type { ColumnWorkspace } from '../workspace';
import { recordTraits, type SharedBlame, shareBlame, type TraitRecords } from './blame';
import { type CellInRow, type Example, exampleOf } from './example';
import { type PortableRule, portableRules } from './rule-trial';
import { countTypos } from './typo-habits';

/** What one column's labels say, before it has heard from the others. */
export interface Testimony {
  readonly kept: ColumnWorkspace;
  readonly examples: readonly Example[];
  readonly claims: Claims;
  readonly traits: TraitRecords;
  readonly counts: Counts;
}

interface Counts {
  readonly examples: number;
  readonly wrong: number;
  /** By kind. */
  readonly typos: readonly number[];
}

/** All that the other columns' labels teach one column. It is plain data, so a task need not read those columns. */
export interface Hearsay {
  readonly scores: Scores;
  readonly blame: SharedBlame;
  readonly rules: readonly PortableRule[];
  readonly counts: Counts;
  /** From 0 to 1, for the columns that determine it. Where it is not given, 1. */
  readonly cleanliness: ReadonlyMap<number, number>;
}

export const NO_HEARSAY: Hearsay = {
  scores: new Map(),
  blame: { texts: new Map(), characters: new Map() },
  rules: [],
  counts: { examples: 0, wrong: 0, typos: countTypos([]) },
  cleanliness: new Map(),
};

const countWrong = (examples: readonly Example[]) =>
  examples.filter(({ verdict }) => verdict === 'wrong').length;

export function testimonyOf(kept: ColumnWorkspace, cells: readonly CellInRow[]): Testimony {
  const examples = cells.flatMap(({ row, label }) => exampleOf(kept.lexicon, row, label) ?? []);
  const counts = { examples: examples.length, wrong: countWrong(examples), typos: countTypos(examples) };
  return { kept, examples, claims: new Claims(kept, examples), traits: recordTraits(examples), counts };
}

export const addCounts = (a: Counts, b: Counts, sign = 1): Counts => ({
  examples: a.examples + sign * b.examples,
  wrong: a.wrong + sign * b.wrong,
  typos: a.typos.map((count, kind) => count + sign * b.typos[kind]),
});

/** A dirty column groups the wrong rows together, and rows that share one mistake tend to share others. */
const DIRT_EXPONENT = 6;

function cleanlinessOf({ examples }: Testimony): number {
  const inspected = examples.filter(({ verdict, isAccepted }) => verdict !== 'rejection' && !isAccepted);
  return (1 - countWrong(inspected) / (inspected.length + 2)) ** DIRT_EXPONENT;
}

/** Each column is told the table's totals less its own part, since adding up the others for each would be quadratic. */
export function exchangeHearsay(byColumn: readonly Testimony[]): Hearsay[] {
  const scores = byColumn.reduce((sum, { claims }) => claims.record.addTo(sum), new Map() as Scores);
  const counts = byColumn.reduce((sum, own) => addCounts(sum, own.counts), NO_HEARSAY.counts);
  const blames = shareBlame(byColumn.map(({ traits }) => traits));
  const portable = byColumn.map(({ kept, examples }) => portableRules(kept.rules, examples));
  const taught = [...groupBy(portable.flat(), ({ key }) => key).values()];
  const cleanliness = new Map(byColumn.map((own) => [own.kept.column, cleanlinessOf(own)]));
  return byColumn.map((own, column) => ({
    scores: own.claims.record.addTo(new Map(scores), -1),
    blame: blames[column],
    rules: taught.flatMap((lessons) => {
      const others = lessons.filter((lesson) => !portable[column].includes(lesson));
      return others.length > 0 ? { ...others[0], count: others.length } : [];
    }),
    counts: addCounts(counts, own.counts, -1),
    cleanliness: new Map(
      own.kept.determinants.flatMap(({ columns }) =>
        columns.map((other) => [other, cleanliness.get(other) ?? 1]),
      ),
    ),
  }));
}
