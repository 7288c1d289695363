import { counted } from '@emend/text/words';
import { z } from 'zod';
import { authoriseSource, type Source } from '../../cleaning/factors/sources';
import { type SeenCell, withStates } from '../../ledger/cells';
import { writeLedger } from '../../ledger/changeset';
import type { CellState } from '../../ledger/replay';
import { retract, type Withdrawal } from '../../ledger/retract';
import { preview } from '../../plain-words';
import { Refusal } from '../../platform/refusal';
import { areLarge, heavyWork, heavyWrite, offload } from '../../platform/runs/heavy-work';
import { readHeads } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { findStandingWork, type Standing } from './standing-work';

const MAX_EXAMPLES = 20;

const hasAny = ({ repairs, flags }: Standing) => repairs.length + flags.length > 0;

/** A flag goes unsaid beside the repair that it led to. */
const countWork = (works: readonly Standing[]) => ({
  repairCount: works.reduce((sum, { repairs }) => sum + repairs.length, 0),
  flagCount: works.filter(({ repairs, flags }) => repairs.length === 0 && flags.length > 0).length,
});

function withdrawal(
  { column, row, state }: SeenCell & { state: CellState },
  { repairs, flags }: Standing,
): Withdrawal {
  const { value, repairVersion } = repairs.at(-1) ?? { value: state.value, repairVersion: null };
  const withdraws = [...repairs, ...flags].map(({ version }) => version);
  return { columnId: column.id, row, value, repairVersion, withdraws };
}

export const tryingUndoSource = heavyWork(
  'preview-undo-source',
  async (services, { datasetId, source }: { datasetId: string; source: Source }) => {
    const { tables } = await findStandingWork(services, datasetId, source);
    const cells = tables.flatMap(({ table, cells }) => cells.map((cell) => ({ ...cell, table })));
    return {
      ...countWork(cells.map(({ work }) => work)),
      keptCount: cells.filter(({ work }) => work.isKept).length,
      examples: cells
        .filter(({ state, work }) => work.restored !== state.value)
        .slice(0, MAX_EXAMPLES)
        .map(({ table, column, row, state, work }) => ({
          tableId: table.id,
          tableName: table.name,
          columnId: column.id,
          columnTitle: column.title,
          row,
          value: preview(state.value),
          restored: preview(work.restored),
        })),
    };
  },
);

const schema = z.object({ factorId: field.index, idempotencyKey: field.idempotencyKey });

export const undoingSource = heavyWrite(
  'undo-source',
  async (context, { factorId, idempotencyKey }: z.output<typeof schema>) => {
    const { datasetId, source, role, roles } = await authoriseSource(context, factorId, 'manage');
    const { tables, standing } = await findStandingWork(context, datasetId, source);
    const totals = { repairCount: 0, flagCount: 0 };
    for (const { table, cells } of tables.filter(({ cells }) => cells.some(({ work }) => hasAny(work)))) {
      await writeLedger(
        context,
        { tableId: table.id, role, basedOn: table.version, idempotencyKey },
        async (writer) => {
          const found = (await withStates(writer, cells)).flatMap((cell) => {
            const work = standing(cell.snapshot, cell.row, cell.state);
            return work && hasAny(work) ? { cell, work } : [];
          });
          const decisions = found.map(({ cell, work }) => withdrawal(cell, work));
          if (decisions.length === 0)
            throw new Refusal('conflict', 'These cells have changed meanwhile. Please look again.');
          const { repairCount, flagCount } = countWork(found.map(({ work }) => work));
          // Everyone can read the history, and a rule's name may quote a hidden column.
          const whose = source.kind === 'rule' ? 'a rule' : source.name;
          const summary = `Took back ${counted(repairCount, 'repair')} and ${counted(flagCount, 'flag')} of ${whose}`;
          await retract(writer, { table, roles }, { cells: decisions, summary });
          totals.repairCount += repairCount;
          totals.flagCount += flagCount;
        },
      );
    }
    return totals;
  },
);

/** What `undoSource` would take back. */
export const previewUndo = defineUseCase(
  z.object({ factorId: field.index }),
  async (context, { factorId }) => {
    const { datasetId, source } = await authoriseSource(context, factorId, 'manage');
    return offload(context, tryingUndoSource, areLarge(await readHeads(context, datasetId)), {
      datasetId,
      source,
    });
  },
);

/** Takes back a source's repairs, proposals and flags, as one changeset in each table. Later work on a cell stays. */
export const undoSource = defineUseCase(schema, async (context, input) => {
  const { datasetId } = await authoriseSource(context, input.factorId, 'manage');
  return offload(context, undoingSource, areLarge(await readHeads(context, datasetId)), {
    ...input,
    actor: context.actor,
  });
});
