import { type Column, type ColumnFindings, countCodes } from '@emend/table';
import { TYPE_NAMES, type TypeName } from '@emend/values/settings';
import { type ColumnType, typeFaults } from '../check/check-type';
import { unwritable } from './learn-style';

/** These read almost any text, or go by whatever the file at hand has. */
const UNCHECKABLE: readonly TypeName[] = ['text', 'person', 'firm', 'list', 'code'];
/** More cells than this are no stray errors: the column is not kept that way. */
const MAX_FAULTY_SHARE = 0.02;

/**
 * What can be asked of later files, going by a cleaned column: its type and style, its type alone, or nothing. A format
 * that a person chose is asked for whatever the column holds.
 */
export async function learnType(
  title: string,
  cleaned: Column,
  format: ColumnFindings['format'],
  isChosen = false,
): Promise<ColumnType | undefined> {
  const type = TYPE_NAMES.find((name) => name === format?.type);
  if (!format?.example || !type) return undefined;
  if (isChosen) return { column: title, type, style: format.example };
  if (UNCHECKABLE.includes(type)) return undefined;
  const counts = countCodes(cleaned);
  const bare = { column: title, type };
  for (const asked of [{ ...bare, style: format.example }, bare]) {
    const faultOf = await typeFaults(asked, cleaned).catch(unwritable);
    if (!faultOf) continue;
    let allowed = MAX_FAULTY_SHARE * cleaned.codes.length;
    for (let code = 0; code < counts.length && allowed >= 0; code++)
      if (counts[code] > 0 && faultOf(code)) allowed -= counts[code];
    if (allowed >= 0) return asked;
  }
}
