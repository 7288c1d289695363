import { ENCODINGS, FORMATS, type Format, SEPARATORS, XLSM } from '@emend/formats/settings';
import type { Output } from '@/server/calls';

export type Kind = Format | 'spreadsheet' | 'original';
type Source = Output<'getDownloadOptions'>;

interface Choice {
  value: Kind;
  label: string;
  hint: string;
  canMark?: boolean;
}

const TYPED = 'Numbers, truth values and nulls keep their types.';
const ALL_TEXT = 'Every value is text.';

const WORKBOOK_HINTS: Record<Source['rest'], string> = {
  always: 'The workbook with this table’s repairs in it. Its other sheets are as they were uploaded.',
  ifAllImported:
    'The workbook with this table’s repairs in it, or this table alone if a part was not imported.',
  never: 'This table alone, so that no hidden column or other row comes with it.',
};

const labelIn = (choices: readonly { value: string; label: string }[], value = '') =>
  choices.find((choice) => choice.value === value)?.label ?? `“${value}”`;

/** The formats on offer. The first is the one that was uploaded. */
export function kindsFor(
  source: Source | undefined,
  what: { isList: boolean; isFiltered: boolean },
): Choice[] {
  const isAllText = what.isList || source?.isAllText;
  const typed = isAllText ? ALL_TEXT : TYPED;
  const workbook =
    source?.format === 'xlsx' && /\.xls[xm](\.gz|\.zip)?$/i.test(source.fileName)
      ? WORKBOOK_HINTS[what.isFiltered ? 'never' : source.rest]
      : 'A new workbook of this table. Numbers and dates get their types, 007 stays 007, and nothing is run as a formula.';
  const kinds: Choice[] = [
    { value: 'csv', label: 'Exact CSV', hint: 'For programs. Every value as it stands, in UTF-8.' },
    {
      value: 'spreadsheet',
      label: 'CSV for spreadsheets',
      hint: 'Text that looks like a formula is disarmed.',
    },
    { value: 'xlsx', label: FORMATS.xlsx.label, hint: isAllText ? ALL_TEXT : workbook, canMark: !isAllText },
    { value: 'tsv', label: FORMATS.tsv.label, hint: 'Separated by tabs. Every value as it stands.' },
    { value: 'jsonl', label: FORMATS.jsonl.label, hint: `An object a line. ${typed}` },
    { value: 'json', label: FORMATS.json.label, hint: `A list of objects. ${typed}` },
    { value: 'parquet', label: FORMATS.parquet.label, hint: typed },
  ];
  if (!source)
    return [{ value: 'original', label: 'As uploaded', hint: 'In the format of the file.' }, ...kinds];
  const { format, isXlsm, rest, separator, encoding } = source;
  if (isXlsm && !isAllText && !what.isFiltered && rest !== 'never')
    return [{ value: 'original', label: XLSM.label, hint: workbook, canMark: true }, ...kinds];
  if (isAllText || (format !== 'csv' && format !== 'tsv')) {
    return kinds.toSorted((a, b) => Number(b.value === format) - Number(a.value === format));
  }
  const hint = `${labelIn(SEPARATORS, separator)}, ${labelIn(ENCODINGS, encoding)}. A repair that looks like a formula is disarmed.`;
  return [{ value: 'original', label: `${FORMATS[format].label} as uploaded`, hint }, ...kinds];
}
