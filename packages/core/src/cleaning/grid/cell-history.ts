import { mayQuoteHidden, WITHHELD } from '../../access/withheld';
import type { ChangesetKind, Decision, Flag, Repair, Role } from '../../generated/client';
import type { CellAddress } from '../../ledger/cells';
import { readFactors } from '../../ledger/factor-sets';
import { byImportedValue } from '../../ledger/replay';
import type { Transaction } from '../../platform/services/database';
import type { TableHead } from '../../platform/table/head';
import { inForce } from '../../platform/table/in-force';
import { readFactorNamer } from '../../tables/steps/recipe-steps';
import { ruleIdIn } from '../rules/rule-keys';
import { hiddenRuleTest } from '../rules/visible-rules';

interface StoredDecision
  extends Pick<Decision, 'version' | 'kind' | 'value' | 'isAutomatic' | 'rebasedFrom' | 'carriedFrom'> {
  readonly changesetKind: ChangesetKind;
  readonly authorId: string;
  readonly author: string;
  readonly role: Role;
  readonly createdAt: Date;
  readonly note: string | null;
  readonly isUndone: boolean;
  readonly isRedo: boolean;
  readonly isCarried: boolean;
  readonly isInspected: boolean;
  readonly flag: Flag | null;
  readonly repair: Repair | null;
}

const readDecisions = (
  db: Transaction,
  { version }: TableHead,
  { columnId, row }: CellAddress,
) => db.$queryRaw<StoredDecision[]>`
  SELECT d.version, d.kind::text, d.value, d."isAutomatic", d."rebasedFrom", d."carriedFrom", c.kind::text AS "changesetKind", c.role::text, c."createdAt", c.note,
    u.id AS "authorId", u.name AS author,
    NOT ${inForce('c')} AS "isUndone", cardinality(d."carriedFrom") > 0 AND d."authorId" IS NOT NULL AS "isCarried",
    EXISTS (SELECT FROM "Changeset" WHERE ("tableId", version) = (c."tableId", c.undoes) AND kind = 'undo') AS "isRedo",
    EXISTS (SELECT FROM "Verdict" WHERE ("columnId", row, version) = (d."columnId", d.row, d.version)) AS "isInspected",
    (SELECT to_json(f) FROM "Flag" f WHERE ("columnId", row, version) = (d."columnId", d.row, d.version)) AS flag,
    (SELECT to_json(r) FROM "Repair" r WHERE ("columnId", row, version) = (d."columnId", d.row, d."repairVersion")) AS repair
  FROM "Decision" d JOIN "Changeset" c USING ("tableId", version) JOIN "User" u ON u.id = coalesce(d."authorId", c."authorId")
  WHERE d."columnId" = ${columnId} AND d.row = ${row} AND d.version <= ${version} ORDER BY d.version DESC`;

/** Whether a validator looked at this very cell, or decided it along with its pattern. */
function inspectionOf({ changesetKind, isAutomatic, isInspected }: StoredDecision) {
  if (changesetKind !== 'verdict' || isAutomatic) return null;
  return isInspected ? ('inspected' as const) : ('byPattern' as const);
}

/** Every decision on the cell, newest first, with the provenance of each flag and repair. */
export async function readCellHistory(db: Transaction, table: TableHead, cell: CellAddress) {
  const decisions = await readDecisions(db, table, cell);
  const sources = decisions.flatMap(({ flag, repair }) => flag ?? repair ?? []);
  const factorsOf = await readFactors(db, sources);
  // Later repairs inherit the factors of earlier flags, and a learned rule's name can quote values.
  const hasOldProse = decisions.some(({ version, carriedFrom }) =>
    mayQuoteHidden(table, Math.min(version, ...carriedFrom)),
  );
  // A look-up's other table can have a column hidden without this table's settings changing.
  const hasRules = sources.flatMap(factorsOf).some(({ role }) => role === 'rule');
  const isHiddenRule = hasRules ? await hiddenRuleTest(db, table) : () => false;
  const nameOf = await readFactorNamer(db, [table], sources.flatMap(factorsOf));
  return decisions.map((decision) => {
    const { version, kind, value, isAutomatic, changesetKind, author, role, note, isUndone, repair, flag } =
      decision;
    const source = flag ?? repair;
    const factors = source ? factorsOf(source) : [];
    const isWithheld =
      source?.reason &&
      changesetKind !== 'report' &&
      (mayQuoteHidden(table, source.version) || factors.some(isHiddenRule));
    return {
      version,
      kind,
      value,
      isAutomatic,
      authorId: decision.authorId,
      author,
      role,
      note,
      isUndone,
      isRedo: decision.isRedo,
      rebasedFrom: decision.rebasedFrom,
      /** A step brought it here from the cell that it was made on. */
      isCarried: decision.isCarried,
      isByProgram: changesetKind === 'program' || isAutomatic,
      at: decision.createdAt.toISOString(),
      inspection: inspectionOf(decision),
      change: repair && { before: repair.before, after: repair.after },
      suggestion: flag?.suggestion ?? null,
      confidence: source?.confidence ?? null,
      reason: isWithheld ? WITHHELD : source?.reason || null,
      factors: factors
        .filter((factor) => factor.role !== 'rule' || !(hasOldProse || isHiddenRule(factor)))
        .map(({ id, role, key, name }) => ({
          id,
          role,
          name: nameOf({ key, name }),
          isLearned: role === 'rule' && !ruleIdIn(key),
        })),
    };
  });
}

/** Says of each decision whether it was made while another file or step gave the cell another value. */
export function markOtherValues(history: Awaited<ReturnType<typeof readCellHistory>>, imported: string) {
  const entries = history
    .toReversed()
    .flatMap((entry) =>
      entry.rebasedFrom === null
        ? entry
        : [{ ...entry, kind: 'reloaded' as const, value: entry.rebasedFrom }, entry],
    );
  const runs = byImportedValue(entries).filter(({ madeOn = imported }) => madeOn !== imported);
  const others = new Set(runs.flatMap(({ entries }) => entries));
  return history.map((entry) => ({ ...entry, isOnOtherValue: others.has(entry) }));
}

/** Less what validators have said of the value that stands. */
export const withoutVerdictsOn = (history: ReturnType<typeof markOtherValues>, value: string) =>
  history.filter((entry) => !entry.inspection || entry.value !== value || entry.kind === 'returned');
