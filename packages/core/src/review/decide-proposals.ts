import { counted } from '@emend/text/words';
import { z } from 'zod';
import { authorise } from '../access/authorise';
import { ColumnView, readColumnView } from '../findings/column-view';
import { writeLedger } from '../ledger/changeset';
import { inheritFactors } from '../ledger/factor-sets';
import { recordRepairs } from '../ledger/record';
import { Refusal } from '../refusal';
import { moveSnapshot } from '../snapshot/column-snapshot';
import { allColumns, atVersion, columnOf } from '../snapshot/head';
import { readMovedStates } from '../snapshot/moved-cells';
import { defineUseCase, field } from '../use-case';

/**
 * Accepts or rejects a pattern of the run that the person was shown, as one changeset with a repair for
 * each cell. Only proposals that were open when they looked, and still are, are decided.
 */
export const decideProposals = defineUseCase(
  z.object({
    tableId: field.id,
    runId: field.id,
    columnId: field.index,
    pattern: z.string(),
    /** Just these rows of the pattern. */
    only: z.array(field.index).optional(),
    /** Rows of the pattern that stay open. */
    except: z.array(field.index).default([]),
    verdict: z.enum(['accept', 'reject']),
    basedOn: field.index,
    idempotencyKey: field.idempotencyKey,
  }),
  async (context, input) => {
    const { tableId, runId, columnId, pattern, verdict } = input;
    const { table, role } = await authorise(context, tableId, 'repair');
    const column = columnOf(table, columnId);
    const seen = await readColumnView(context, atVersion(table, input.basedOn), runId, columnId);
    const [only, except] = [input.only && new Set(input.only), new Set(input.except)];
    const chosen = seen
      .openProposals(pattern)
      .filter(({ row }) => !except.has(row) && (only?.has(row) ?? true));

    if (column.isProtected && verdict === 'accept' && chosen.length > 1) {
      throw new Refusal('invalid', `${column.title} is protected, so accept its repairs one at a time.`);
    }

    return writeLedger(context, { ...input, role }, async (writer) => {
      const moved = await readMovedStates(writer.tx, writer.table, columnId, seen.snapshot);
      const snapshot = moveSnapshot(seen.snapshot, writer.version, moved);
      const now = new ColumnView(snapshot, seen.findings);
      const open = chosen.filter(({ row }) => !moved.has(row) || now.openProposal(row));
      const flagsOn = (row: number) => snapshot.decided.get(row)?.flags ?? [];
      const inherit = await inheritFactors(
        writer.tx,
        open.flatMap(({ row }) => flagsOn(row)),
      );
      const columns = allColumns(table);
      const repairs = open.map(({ row, after, confidence, reason, factors, groupColumns }) => ({
        columnId,
        row,
        after,
        confidence,
        pattern,
        reason,
        factors: flagsOn(row).length > 0 ? inherit(factors, flagsOn(row)) : factors,
        before: now.valueAt(row),
        groupColumnIds: groupColumns?.map((position) => columns[position].id),
      }));
      if (repairs.length === 0) throw new Refusal('conflict', 'These proposals have already been decided.');
      const verb = verdict === 'accept' ? 'Accepted' : 'Rejected';
      const summary = `${verb} ${counted(repairs.length, 'repair')} in ${column.title}: ${pattern}`;
      const changeset = await writer.append({ kind: 'review', runId, summary });
      await recordRepairs(writer.tx, changeset, verdict === 'accept' ? 'applied' : 'rejected', repairs);
      await writer.relearn();
    });
  },
);
