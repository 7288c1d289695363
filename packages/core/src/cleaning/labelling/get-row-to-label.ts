import { type CellLabel, isBlank, labelFor, textsOf, valueAt } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { readHiddenVersions } from '../../ledger/hidden-versions';
import { objectionTo } from '../../ledger/retract';
import { checkPresent } from '../../ledger/snapshot/present-rows';
import { preview } from '../../plain-words';
import { defineUseCase, field } from '../../platform/use-case';
import { type ColumnView, readColumnViews } from '../findings/column-view';
import { latestCleanRunId } from '../findings/read-findings';
import { cellLabel } from './cell-label';
import { readDoubt } from './open-doubts';
import { liveLabels } from './read-labels';
import { frequenciesOf, similarRows } from './row-context';

const SIMILAR_ROWS = 3;
const SUGGESTIONS = 3;
/** A value that fills less of its column is no likelier to be this row's than any other. */
const COMMON_SHARE = 0.1;

/** The run's proposal, then what similar rows agree on, then the column's common values. */
function suggestionsFor(
  view: ColumnView,
  row: number,
  similar: readonly number[],
  rowCount: number,
): string[] {
  const { current, imported } = view.snapshot;
  const { counts, common } = frequenciesOf(view.snapshot);
  const agreed = similar
    .map((other) => current.codes[other])
    .filter((code, at, all) => all.indexOf(code) < at);
  const frequent = common.filter((code) => counts[code] >= COMMON_SHARE * rowCount);
  const candidates = new Set([
    ...[view.openProposal(row) ?? []].flat().map(({ after }) => after),
    ...[...agreed, ...frequent].map((code) => textsOf(current).at(code)).filter((value) => !isBlank(value)),
  ]);
  candidates.delete(valueAt(imported, row));
  return [...candidates].slice(0, SUGGESTIONS);
}

/** One row as a form, with what helps to judge each of its cells. */
export const getRowToLabel = defineUseCase(
  z.object({ tableId: field.id, row: field.index }),
  async (context, { tableId, row }) => {
    const { table, roles } = await authorise(context, tableId, 'label');
    await checkPresent(context, table, row);
    const [views, original] = await Promise.all([
      latestCleanRunId(context, table).then((runId) => readColumnViews(context, table, runId)),
      context.db.changeset.findFirst({ where: { tableId, labelledRow: row, ...liveLabels(table.version) } }),
    ]);
    const isLabelled = original !== null;
    const touchesHidden =
      isLabelled && (await readHiddenVersions(context.db, table, [original.version])).size > 0;
    const mayWithdraw =
      isLabelled && !objectionTo({ table, roles }, context.actor.id, { original, touchesHidden });
    const similar = similarRows(
      views.map(({ snapshot }) => snapshot),
      row,
      SIMILAR_ROWS,
    );
    const doubts = await Promise.all(
      table.columns.map(({ id: columnId }, position) =>
        readDoubt(context, table, { columnId, row }, views[position]),
      ),
    );
    const cells = views.map((view, position) => {
      const { snapshot } = view;
      const value = valueAt(snapshot.imported, row);
      const { counts, common } = frequenciesOf(snapshot);
      const hasVerdict = snapshot.decided.get(row)?.verdict !== undefined;
      const label: CellLabel =
        isLabelled || hasVerdict ? cellLabel(snapshot, row) : labelFor(value, view.valueAt(row));
      return {
        columnId: table.columns[position].id,
        title: table.columns[position].title,
        value,
        label,
        doubt: doubts[position],
        suspicion: view.openFlag(row)?.reason ?? null,
        proposal: view.openProposal(row)?.after ?? null,
        suggestions: suggestionsFor(view, row, similar, table.rowCount),
        sameCount: counts[snapshot.current.codes[row]],
        common: common.map((code) => ({
          value: preview(textsOf(snapshot.current).at(code)),
          count: counts[code],
        })),
        similar: similar.map((other) => preview(view.valueAt(other))),
      };
    });
    return { row, version: table.version, isLabelled, mayWithdraw, similarRows: similar, cells };
  },
);
