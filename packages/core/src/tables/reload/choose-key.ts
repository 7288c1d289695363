import { countRows } from '@emend/table';
import { everyRow, UNMATCHED } from './alike';
import { countAgreeing, type Evidence, sampleOf } from './evidence';
import { type Matching, matchRows } from './match-rows';
import { otherRecordTest } from './other-records';

/** A sound key may be reused for a few records. */
const REUSED_SHARE = 0.05;
/** A column that is called an id keeps its place though a few of its values are dirty. */
const ID_BONUS = 1.1;

/** The cells that agree under this key, less a whole row for each match with another record. */
function scoreOf(key: Evidence, columns: readonly Evidence[], rowCount: number): number {
  const { idOf } = key.pairing();
  const isOther = otherRecordTest(columns, [key], idOf, rowCount);
  let score = 0;
  for (const row of sampleOf(everyRow(idOf.length))) {
    if (idOf[row] !== UNMATCHED)
      score += isOther(row) ? -columns.length : countAgreeing(columns, row, idOf[row]);
  }
  return key.isNamedAsId && score > 0 ? ID_BONUS * score : score;
}

/**
 * Matches rows where nobody has chosen a key. The table's own stays, unless it pairs different records. Otherwise it is
 * the nearly unique column under which the rows agree best, or no key if that is unsound too and whole rows find more.
 */
export function matchByBestKey(
  columns: readonly Evidence[],
  present: Uint8Array,
  lastKey: readonly number[],
): Matching {
  const hasLast = lastKey.length > 0 && lastKey.every((id) => columns.some((column) => column.id === id));
  const last = hasLast ? matchRows(columns, present, lastKey) : undefined;
  const keptBy = ({ rowIds }: Matching) => rowIds.reduce((sum, id) => sum + Number(id < present.length), 0);
  const isSound = (matching: Matching) => matching.otherRecords.length <= REUSED_SHARE * keptBy(matching);
  if (last && isSound(last)) return last;
  const rowCount = countRows(present);
  const [best] = columns
    .filter(({ isNearlyUnique }) => isNearlyUnique)
    .map((key) => ({ ...key, score: scoreOf(key, columns, rowCount) }))
    .sort(
      (a, b) =>
        b.score - a.score ||
        Number(b.isNamedAsId) - Number(a.isNamedAsId) ||
        Number(a.isSequence) - Number(b.isSequence),
    );
  const keyed = last && !(best?.score > 0) ? last : matchRows(columns, present, best ? [best.id] : []);
  if (isSound(keyed)) return keyed;
  const keyless = matchRows(columns, present, []);
  return keptBy(keyless) > keptBy(keyed) ? keyless : keyed;
}
