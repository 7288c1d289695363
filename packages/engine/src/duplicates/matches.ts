import { columnTitle, type Table } from '@emend/table';
import { listed } from '@emend/text';
import { memoise } from '../memoise';
import { inOrder, type PairAnswer, pairKey, type RowPair, settle } from './answers';
import { cluster, LIKELY } from './clusters';
import { matchProbabilities } from './match-model';
import { EQUAL, gradeAt, likenessOf, MISSING } from './pairs';
import { rowsOfPair, type Survey } from './survey';

export interface Match {
  readonly rows: RowPair;
  /** 1 where the answers say so. */
  readonly probability: number;
  /** In plain words. It names columns, and quotes no values. */
  readonly reason: string;
}

export interface Duplicates {
  /** Each has two rows or more, in order. Sorted by their first rows. */
  readonly clusters: readonly (readonly number[])[];
  /** The likely pairs within clusters, sorted by rows. They connect each cluster, but need not be all its pairs. */
  readonly matches: readonly Match[];
  /** Where in the answers those are that later ones contradict, and that were set aside. */
  readonly overruled: readonly number[];
}

const SIMILAR = 0.5;
const MAX_NAMED = 4;
const KINDS = ['the same', 'similar', 'different', 'blank'] as const;

function kindOf(grade: number): (typeof KINDS)[number] {
  if (grade === MISSING) return 'blank';
  if (grade === EQUAL) return 'the same';
  return likenessOf(grade) >= SIMILAR ? 'similar' : 'different';
}

function listOf(titles: readonly string[]): string {
  const named =
    titles.length > MAX_NAMED
      ? [...titles.slice(0, MAX_NAMED - 1), `${titles.length - MAX_NAMED + 1} more columns`]
      : titles;
  return `${listed(named)} ${named.length === 1 ? 'is' : 'are'}`;
}

/** "Name and Phone are the same; Street is similar; Fax is blank in one or both". The weightiest columns come first. */
function explainer(header: readonly string[], { columns, weights, pairs }: Survey) {
  const byWeight = columns
    .map((column, index) => ({ index, title: columnTitle(header, column) }))
    .sort((a, b) => weights[b.index] - weights[a.index]);
  const wordingOf = memoise((kinds: string) =>
    KINDS.flatMap((kind, number) => {
      const titles = byWeight.filter((_, at) => Number(kinds[at]) === number).map(({ title }) => title);
      return titles.length === 0
        ? []
        : `${listOf(titles)} ${kind === 'blank' ? 'blank in one or both' : kind}`;
    }).join('; '),
  );
  return (pair: number) =>
    wordingOf(byWeight.map(({ index }) => KINDS.indexOf(kindOf(gradeAt(pairs, pair, index)))).join(''));
}

export function findMatches(
  table: Table,
  input: { survey: Survey; answers: readonly PairAnswer[] },
): Duplicates {
  const { survey, answers } = input;
  const { groups: known, standing, overruled } = settle(answers, table.rowCount);
  const probabilities = matchProbabilities(survey, standing);
  const { groups } = settle(answers, table.rowCount);
  cluster(survey, probabilities, groups);

  const matches = new Map<string, Match>();
  for (const { rows, verdict } of standing) {
    if (verdict === 'same')
      matches.set(pairKey(rows), { rows: inOrder(...rows), probability: 1, reason: 'Marked as the same' });
  }
  const explain = explainer(table.header, survey);
  probabilities.forEach((probability, pair) => {
    if (probability <= LIKELY) return;
    const rows = rowsOfPair(survey, pair);
    if (!groups.areTogether(...rows)) return;
    matches.set(pairKey(rows), {
      rows,
      probability: known.areTogether(...rows) ? 1 : probability,
      reason: explain(pair),
    });
  });

  // A group's root is its lowest row.
  const clusters = new Map<number, number[]>();
  for (let row = 0; row < table.rowCount; row++) {
    const root = groups.rootOf(row);
    if (root === row) continue;
    const members = clusters.get(root) ?? [root];
    members.push(row);
    clusters.set(root, members);
  }
  return {
    clusters: [...clusters.values()].sort((a, b) => a[0] - b[0]),
    matches: [...matches.values()].sort((a, b) => a.rows[0] - b.rows[0] || a.rows[1] - b.rows[1]),
    overruled,
  };
}
