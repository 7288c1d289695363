import type { Match, Scheduler, Watch } from '@emend/engine';
import {
  type Agent,
  type AgentAnswer,
  type AgentView,
  type Factor,
  groupBy,
  isBlank,
  markedRows,
  maskOfRows,
  type Proposal,
  textsOf,
  valueAt,
} from '@emend/table';
import { presentIn } from '../dense-rows';
import { finderFor } from '../find-duplicates';

interface Group {
  readonly rows: readonly number[];
  /** That of its least sure match. */
  readonly confidence: number;
}

function groupsOf(clusters: readonly (readonly number[])[], matches: readonly Match[]): Group[] {
  const byFirstRow = groupBy(matches, ({ rows }) => rows[0]);
  return clusters.map((rows) => ({
    rows,
    confidence: rows
      .flatMap((row) => byFirstRow.get(row) ?? [])
      .reduce((least, { probability }) => Math.min(least, probability), 1),
  }));
}

/** The row that has the group's value: the confirmed one, or else the one that most rows have. None on a tie. */
function modelRow(rows: readonly number[], valueIn: (row: number) => string, vouched: ReadonlySet<number>) {
  const filled = rows.filter((row) => !isBlank(valueIn(row)));
  const confirmed = filled.filter((row) => vouched.has(row));
  const [first, second] = [...groupBy(confirmed.length > 0 ? confirmed : filled, valueIn).values()].sort(
    (a, b) => b.length - a.length,
  );
  return first && first.length > (second?.length ?? 0) ? first[0] : undefined;
}

const factors: Factor[] = (['detector', 'repairer'] as const).map((role) => ({
  role,
  key: 'duplicates',
  name: 'Duplicate finder',
}));

function disagreements(view: AgentView, groups: readonly Group[]): AgentAnswer {
  const { current, cells, vouched } = view;
  const present = markedRows(presentIn(view));
  return current.columns.map((column, position) => {
    const [asked, confirmed] = [maskOfRows(cells[position]), new Set(vouched[position])];
    const valueIn = (row: number) => valueAt(column, row);
    // Where no two rows agree, the column is an id of the row rather than a fact about the record.
    const seen = new Uint8Array(textsOf(column).length);
    const isId = present.every((row) => seen[column.codes[row]]++ === 0 && !isBlank(valueIn(row)));
    const proposals: Proposal[] = [];
    for (const { rows, confidence } of isId ? [] : groups) {
      const model = modelRow(rows, valueIn, confirmed);
      if (model === undefined) continue;
      for (const row of rows.filter(
        (twin) => asked[twin] && !confirmed.has(twin) && valueIn(twin) !== valueIn(model),
      )) {
        proposals.push({
          row,
          confidence,
          after: valueIn(model),
          twinRow: model,
          factors,
          reason: `Row ${model + 1} looks like the same record, and says otherwise`,
          pattern: isBlank(valueIn(row)) ? 'Fill from a duplicate' : 'Agree with a duplicate',
        });
      }
    }
    proposals.sort((a, b) => a.row - b.row);
    return { flags: proposals, proposals };
  });
}

/** Flags the cells in which a row differs from its likely duplicates, and proposes their value. It links nothing. */
export function duplicatesAgent(scheduler: Scheduler): Required<Agent<Watch>> {
  async function compare(view: AgentView, watch?: Watch) {
    const { clusters, matches } = await finderFor(view.current, presentIn(view), view.seed, scheduler).find(
      view.pairs ?? [],
      watch,
    );
    return disagreements(view, groupsOf(clusters, matches));
  }
  return { detect: compare, repair: compare };
}
