import type { Changeset, Repair } from '../generated/client';
import type { Transaction } from '../platform/services/database';
import type { Actor } from '../platform/use-case';
import { type CellAddress, type SeenCell, withStates } from './cells';
import type { ChangesetFields, LedgerWriter } from './changeset';
import { inheritFactors, personFactor } from './factor-sets';
import { lookUp } from './look-up';
import { type NewDecision, type NewRepair, recordDecisions, recordRepairs } from './record';

/** What a person says of a cell: the value that it should have, or with none, that its value is wrong. */
export interface CellClaim extends SeenCell {
  readonly rightValue?: string;
  /** The words of the bulk fix that it is part of. */
  readonly pattern?: string;
}

type Taken = CellAddress & { readonly version: number };

/** The cells that these proposals read, by column and row. */
async function readCellsRead(tx: Transaction, proposals: readonly Taken[]) {
  if (proposals.length === 0) return new Map<string, Partial<NewRepair>>();
  const repairs = await tx.$queryRaw<Pick<Repair, 'columnId' | 'row' | 'groupColumnIds' | 'twinRow'>[]>`
    SELECT r."columnId", r.row, "groupColumnIds", "twinRow"
    FROM unnest(${proposals.map(({ columnId }) => columnId)}::int[], ${proposals.map(({ row }) => row)}::int[],
                ${proposals.map(({ version }) => version)}::int[]) AS taken ("columnId", row, version)
    JOIN ${lookUp('Repair', 'taken', 'taken.version')} r ON true`;
  return new Map(
    repairs.map(({ columnId, row, groupColumnIds, twinRow }) => [
      `${columnId}/${row}`,
      { groupColumnIds, twinRow: twinRow ?? undefined },
    ]),
  );
}

/** Appends each claim as the person's repair, confirmation or report, according to what the cell holds. */
export async function appendClaims(
  writer: LedgerWriter,
  fields: ChangesetFields,
  author: Actor,
  claims: readonly CellClaim[],
): Promise<Changeset> {
  const cells = await withStates(writer, claims);
  const inherit = await inheritFactors(
    writer.tx,
    cells.flatMap(({ state }) => [...state.flags, ...state.proposals]),
  );
  const [detector, repairer] = [personFactor('detector', author), personFactor('repairer', author)];
  const repairs: NewRepair[] = [];
  const decisions: NewDecision[] = [];
  const taken: Taken[] = [];
  for (const { column, row, rightValue, pattern, state } of cells) {
    const cell = { columnId: column.id, row };
    const { value } = state;
    if (rightValue === undefined) decisions.push({ ...cell, value, kind: 'reported' });
    else if (rightValue === value) decisions.push({ ...cell, value, kind: 'confirmed' });
    else {
      const sources = [
        ...state.flags,
        ...state.proposals.filter((proposal) => proposal.value === rightValue),
      ];
      // Someone who corrects a cell that nothing pointed to has also found the error.
      const factors = inherit(sources.length > 0 ? [repairer] : [detector, repairer], sources);
      // A proposal that they took is still its program's repair too.
      const proposal = sources.find(({ kind }) => kind === 'proposed');
      if (proposal) taken.push({ ...cell, version: proposal.version });
      const confidence = proposal?.confidence ?? undefined;
      repairs.push({
        ...cell,
        before: value,
        after: rightValue,
        factors,
        confidence,
        pattern,
        reason: pattern,
      });
    }
  }
  const changeset = await writer.append(fields);
  const cellsRead = await readCellsRead(writer.tx, taken);
  await recordRepairs(
    writer.tx,
    changeset,
    'applied',
    repairs.map((repair) => ({ ...repair, ...cellsRead.get(`${repair.columnId}/${repair.row}`) })),
  );
  await recordDecisions(writer.tx, changeset, decisions);
  return changeset;
}
