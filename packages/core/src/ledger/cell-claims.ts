import type { Changeset } from '../generated/client';
import type { Actor } from '../use-case';
import { type SeenCell, withStates } from './cells';
import type { ChangesetFields, LedgerWriter } from './changeset';
import { inheritFactors, personFactor } from './factor-sets';
import { type NewDecision, type NewRepair, recordDecisions, recordRepairs } from './record';

/** What a person says of a cell: the value that it should have, or with none, that its value is wrong. */
export interface CellClaim extends SeenCell {
  readonly rightValue?: string;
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
  for (const { column, row, rightValue, state } of cells) {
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
      const confidence = sources.find(({ kind }) => kind === 'proposed')?.confidence ?? undefined;
      repairs.push({ ...cell, before: value, after: rightValue, factors, confidence });
    }
  }
  const changeset = await writer.append(fields);
  await recordRepairs(writer.tx, changeset, 'applied', repairs);
  await recordDecisions(writer.tx, changeset, decisions);
  return changeset;
}
