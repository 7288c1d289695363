import { groupBy } from '@emend/table';
import type { Decision } from '../../generated/client';
import { addressOf } from '../../ledger/cells';
import type { Follower, LedgerWriter } from '../../ledger/changeset';
import { readIsDecided } from '../../ledger/decided-rows';
import { type NewDecision, recordDecisions } from '../../ledger/record';
import { readChangeset } from '../../ledger/retract';
import { inForce } from '../../platform/table/in-force';

type Carried = Pick<Decision, 'columnId' | 'row' | 'version' | 'value' | 'repairVersion'> & {
  readonly isByStep: boolean;
  /** It repeats no other decision that is in force. */
  readonly isAlone: boolean;
};

/** The decisions in force that rest on a changeset, oldest first. Only steps, loads and their undos hold any. */
export const readCarried = ({ tx, table }: LedgerWriter, version: number) => tx.$queryRaw<Carried[]>`
  SELECT d."columnId", d.row, d.version, d.value, d."repairVersion", c.kind = 'step' AS "isByStep",
    d.kind <> 'applied' OR NOT EXISTS (
      SELECT FROM "Changeset" other WHERE "tableId" = c."tableId" AND version = ANY (d."carriedFrom")
        AND version <> ${version} AND kind <> 'step' AND ${inForce('other')}) AS "isAlone"
  FROM "Changeset" c CROSS JOIN LATERAL (
    SELECT * FROM "Decision" WHERE "tableId" = c."tableId" AND version = c.version
      AND ${version} = ANY ("carriedFrom") OFFSET 0) d
  WHERE c."tableId" = ${table.id}::uuid AND c.version > ${version} AND ${inForce('c')}
    AND (c.kind IN ('step', 'import') OR c.undoes IS NOT NULL AND (
      SELECT true FROM "Changeset" undone LEFT JOIN "Changeset" first ON (first."tableId", first.version) = (undone."tableId", undone.undoes)
      WHERE (undone."tableId", undone.version) = (c."tableId", c.undoes) AND coalesce(first.kind, undone.kind) IN ('step', 'import')))
  ORDER BY d.version`;

/** A changeset decides a cell once, so one withdrawal takes back all that a cell has of these. */
export const withdrawalsOf = (carried: readonly Carried[]): NewDecision[] =>
  [...groupBy(carried, addressOf).values()].map((own) => {
    const { columnId, row, value, repairVersion } = own[own.length - 1];
    const withdraws = own.map(({ version }) => version);
    return { columnId, row, value, repairVersion, withdraws, kind: 'withdrawn', isAutomatic: true };
  });

/** An undo also takes back what steps have made of its changeset's decisions, and of nothing else. */
export const withdrawCarried: Follower = async (writer, changeset) => {
  const { undoes } = changeset;
  const undone = undoes === null ? null : await readChangeset(writer, undoes);
  if (!undone || ['undo', 'import', 'step'].includes(undone.kind)) return;
  const carried = (await readCarried(writer, undone.version)).filter(({ isAlone }) => isAlone);
  if (carried.length === 0) return;
  const isDecided = await readIsDecided(writer.tx, changeset);
  await recordDecisions(writer.tx, changeset, withdrawalsOf(carried.filter((cell) => !isDecided(cell))));
};
