import { mayQuoteHidden, WITHHELD } from '../access/withheld';
import type { CellAddress } from '../ledger/cells';
import { readFactors } from '../ledger/factor-sets';
import { byImportedValue } from '../ledger/replay';
import { withRepairs } from '../ledger/with-repairs';
import { hiddenRuleTest } from '../rules/rule-sight';
import type { Transaction } from '../services/database';
import type { TableHead } from '../snapshot/head';

/** Every decision on the cell, newest first, with the provenance of each flag and repair. */
export async function readCellHistory(db: Transaction, table: TableHead, { columnId, row }: CellAddress) {
  const stored = await db.decision.findMany({
    where: { columnId, row, version: { lte: table.version } },
    orderBy: { version: 'desc' },
    include: {
      changeset: { include: { author: true, undoneBy: true } },

      flag: true,
      verdict: true,
    },
  });
  const decisions = await withRepairs(db, stored);
  const factorsOf = await readFactors(
    db,
    decisions.flatMap(({ flag, repair }) => flag ?? repair ?? []),
  );
  // Later repairs inherit the factors of earlier flags, and a learned rule's name can quote values.
  const hasOldProse = decisions.some(({ version }) => mayQuoteHidden(table, version));
  // A look-up's other table can have a column hidden without this table's settings changing.
  const isHiddenRule = await hiddenRuleTest(db, table);
  return decisions.map(({ version, kind, value, changeset, repair, flag, verdict, isAutomatic }) => {
    const source = flag ?? repair;
    const isByProgram = changeset.kind === 'program' || isAutomatic;
    const isWithheld =
      source?.reason &&
      changeset.kind !== 'report' &&
      (mayQuoteHidden(table, source.version) || factorsOf(source).some(isHiddenRule));
    return {
      ...{ version, kind, value, isByProgram, isAutomatic },
      author: changeset.author.name,
      role: changeset.role,
      at: changeset.createdAt.toISOString(),
      note: changeset.note,
      isUndone: changeset.undoneBy !== null,
      /** Whether a validator looked at this very cell, or decided it along with its pattern. */
      inspection:
        changeset.kind === 'verdict' && !isAutomatic
          ? verdict
            ? ('inspected' as const)
            : ('byPattern' as const)
          : null,
      change: repair && { before: repair.before, after: repair.after },
      suggestion: flag?.suggestion ?? null,
      confidence: source?.confidence ?? null,
      reason: isWithheld ? WITHHELD : source?.reason || null,
      factors: (source ? factorsOf(source) : [])
        .filter((factor) => factor.role !== 'rule' || !(hasOldProse || isHiddenRule(factor)))
        .map(({ id, role, key, name }) => ({
          id,
          role,
          name,
          isLearnt: role === 'rule' && !key.startsWith('rule:'),
        })),
    };
  });
}

/** Says of each decision whether it was made while another file gave the cell another value. */
export function markOtherValues(history: Awaited<ReturnType<typeof readCellHistory>>, imported: string) {
  const runs = byImportedValue(history.toReversed()).filter(({ madeOn = imported }) => madeOn !== imported);
  const others = new Set(runs.flatMap(({ entries }) => entries));
  return history.map((entry) => ({ ...entry, isOnOtherValue: others.has(entry) }));
}

/** Less what validators have said of the value that stands. */
export const withoutVerdictsOn = (history: ReturnType<typeof markOtherValues>, value: string) =>
  history.filter((entry) => !entry.inspection || entry.value !== value || entry.kind === 'returned');
