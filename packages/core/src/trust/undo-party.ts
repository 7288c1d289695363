import { z } from 'zod';
import { withStates } from '../ledger/cells';
import { writeLedger } from '../ledger/changeset';
import { type NewDecision, recordDecisions } from '../ledger/record';
import { count, preview } from '../plain-words';
import { Refusal } from '../refusal';
import { defineUseCase, field } from '../use-case';
import { authoriseParty } from './factors';
import { findStandingWork } from './standing-work';

const MAX_EXAMPLES = 20;

/** What `undoParty` would take back. */
export const previewUndo = defineUseCase(
  z.object({ factorId: field.index }),
  async (context, { factorId }) => {
    const { datasetId, party } = await authoriseParty(context, factorId, 'manage');
    const { tables } = await findStandingWork(context, datasetId, party);
    const cells = tables.flatMap(({ table, cells }) => cells.map((cell) => ({ ...cell, table })));
    const ofKind = (kind: string) => cells.filter(({ work }) => work.kind === kind);
    return {
      repairCount: ofKind('repair').length,
      flagCount: ofKind('flag').length,
      keptCount: ofKind('kept').length,
      examples: ofKind('repair')
        .slice(0, MAX_EXAMPLES)
        .map(({ table, column, row, work }) => ({
          ...{
            tableId: table.id,
            tableName: table.name,
            columnId: column.id,
            columnTitle: column.title,
            row,
          },
          value: preview(work.repair?.value ?? ''),
          restored: preview(work.repair?.before ?? ''),
        })),
    };
  },
);

/** Takes back a party's repairs, proposals and flags, as one changeset in each table. Later work on a cell stays. */
export const undoParty = defineUseCase(
  z.object({ factorId: field.index, idempotencyKey: field.idempotencyKey }),
  async (context, { factorId, idempotencyKey }) => {
    const { datasetId, party, role } = await authoriseParty(context, factorId, 'manage');
    const { tables, standing } = await findStandingWork(context, datasetId, party);
    const totals = { repairCount: 0, flagCount: 0 };
    for (const { table, cells } of tables.filter(({ cells }) =>
      cells.some(({ work }) => work.kind !== 'kept'),
    )) {
      await writeLedger(
        context,
        { tableId: table.id, role, basedOn: table.version, idempotencyKey },
        async (writer) => {
          const decisions = (await withStates(writer, cells)).flatMap(
            ({ column, row, state }): NewDecision[] => {
              const work = standing(state);
              if (!work || work.kind === 'kept') return [];
              const { value, repairVersion } = work.repair ?? { value: state.value, repairVersion: null };
              return [{ columnId: column.id, row, kind: 'withdrawn', value, repairVersion }];
            },
          );
          if (decisions.length === 0)
            throw new Refusal('conflict', 'These cells have changed meanwhile. Please look again.');
          const repairCount = decisions.filter(({ repairVersion }) => repairVersion !== null).length;
          const flagCount = decisions.length - repairCount;
          // Everyone can read the history, and a rule's name may quote a hidden column.
          const whose = party.kind === 'rule' ? 'a rule' : party.name;
          const summary = `Took back ${count(repairCount, 'repair')} and ${count(flagCount, 'flag')} of ${whose}`;
          await recordDecisions(writer.tx, await writer.append({ kind: 'edit', summary }), decisions);
          await writer.relearn();
          totals.repairCount += repairCount;
          totals.flagCount += flagCount;
        },
      );
    }
    return totals;
  },
);
