export { refuseLargeFile } from './byte-source';
export {
  ENCODINGS,
  FORMAT_NAMES,
  FORMATS,
  type Format,
  formatOfName,
  READ_FORMATS,
  SEPARATORS,
  VALID_SEPARATOR,
} from './choices';
export { encodingNamed } from './encoding';
export { FileError } from './file-error';
export { LIMITS } from './limits';
export { type CsvReading, readCsv } from './read-csv';
export { readTable } from './read-table';
export type { Reading } from './reading';
export type { SetAsideRow } from './row-collector';
export { type CsvSettings, type ReadingSettings, readingSettingsSchema } from './settings';
export { writeCsv } from './write-csv';
export { writeTable } from './write-table';
