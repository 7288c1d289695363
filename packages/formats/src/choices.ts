/** In the order of preference, when two fit a file equally well. */
export const SEPARATORS = [
  { value: ',', label: 'Comma' },
  { value: ';', label: 'Semicolon' },
  { value: '\t', label: 'Tab' },
  { value: '|', label: 'Pipe' },
] as const;

/** How a cell that holds a separator, a quote or a line break is written. */
export const QUOTINGS = [
  { value: 'double', label: 'Double quotes, with "" inside' },
  { value: 'backslash', label: 'Double quotes, with \\" inside' },
  { value: 'single', label: 'Single quotes' },
  { value: 'none', label: 'None' },
] as const;
export type Quoting = (typeof QUOTINGS)[number]['value'];

/** Values are the names that the WHATWG Encoding Standard gives. */
export const ENCODINGS = [
  { value: 'utf-8', label: 'Unicode (UTF-8)' },
  { value: 'utf-16le', label: 'Unicode (UTF-16 LE)' },
  { value: 'utf-16be', label: 'Unicode (UTF-16 BE)' },
  { value: 'windows-1252', label: 'Western (Windows-1252)' },
  { value: 'iso-8859-15', label: 'Western (ISO 8859-15)' },
  { value: 'macintosh', label: 'Western (Mac Roman)' },
  { value: 'windows-1250', label: 'Central European (Windows-1250)' },
  { value: 'iso-8859-2', label: 'Central European (ISO 8859-2)' },
  { value: 'windows-1257', label: 'Baltic (Windows-1257)' },
  { value: 'windows-1251', label: 'Cyrillic (Windows-1251)' },
  { value: 'iso-8859-5', label: 'Cyrillic (ISO 8859-5)' },
  { value: 'koi8-r', label: 'Cyrillic (KOI8-R)' },
  { value: 'windows-1253', label: 'Greek (Windows-1253)' },
  { value: 'iso-8859-7', label: 'Greek (ISO 8859-7)' },
  { value: 'windows-1254', label: 'Turkish (Windows-1254)' },
  { value: 'windows-1255', label: 'Hebrew (Windows-1255)' },
  { value: 'iso-8859-8', label: 'Hebrew (ISO 8859-8)' },
  { value: 'windows-1256', label: 'Arabic (Windows-1256)' },
  { value: 'iso-8859-6', label: 'Arabic (ISO 8859-6)' },
  { value: 'windows-874', label: 'Thai (Windows-874)' },
  { value: 'windows-1258', label: 'Vietnamese (Windows-1258)' },
  { value: 'shift_jis', label: 'Japanese (Shift JIS)' },
  { value: 'euc-jp', label: 'Japanese (EUC-JP)' },
  { value: 'gb18030', label: 'Simplified Chinese (GB 18030)' },
  { value: 'big5', label: 'Traditional Chinese (Big5)' },
  { value: 'euc-kr', label: 'Korean (EUC-KR)' },
] as const;

/** Never detected, since the spaces may be the very fault that is to be found. */
export const COMMA_AND_SPACE = { value: ', ', label: 'Comma and space' } as const;

/** What papaparse can split on. */
export const VALID_SEPARATOR = /^([^"\r\n\uFEFF]|, )$/;

export const FORMAT_NAMES = ['csv', 'tsv', 'xlsx', 'jsonl', 'json', 'parquet'] as const;
export type Format = (typeof FORMAT_NAMES)[number];

/** An extension has no dot. */
export const FORMATS: Record<Format, { label: string; extension: string; mediaType: string }> = {
  csv: { label: 'CSV', extension: 'csv', mediaType: 'text/csv; charset=utf-8' },
  tsv: { label: 'TSV', extension: 'tsv', mediaType: 'text/tab-separated-values; charset=utf-8' },
  xlsx: {
    label: 'Excel workbook',
    extension: 'xlsx',
    mediaType: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  },
  jsonl: { label: 'JSON Lines', extension: 'jsonl', mediaType: 'application/jsonl; charset=utf-8' },
  json: { label: 'JSON list', extension: 'json', mediaType: 'application/json; charset=utf-8' },
  parquet: { label: 'Parquet', extension: 'parquet', mediaType: 'application/vnd.apache.parquet' },
};

/** An XLSX workbook that may have macros. */
export const XLSM = {
  label: 'Excel workbook with macros',
  extension: 'xlsm',
  mediaType: 'application/vnd.ms-excel.sheet.macroEnabled.12',
};

/** To a reader, TSV is CSV with another separator. */
export const READ_FORMATS = ['csv', 'xlsx', 'jsonl', 'json', 'parquet'] as const satisfies Format[];
export type ReadFormat = (typeof READ_FORMATS)[number];

/** Goes up whenever the same file and settings come to give another table. */
export const EDITION = 2;

/** The format that a file's extension stands for, if any. */
export function formatOfName(name: string): Format | undefined {
  const extension = /\.(\w+)$/.exec(name)?.[1].toLowerCase();
  return extension === 'ndjson' ? 'jsonl' : FORMAT_NAMES.find((format) => format === extension);
}
