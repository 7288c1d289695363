export { refuseLargeFile } from './byte-source';
export { ENCODINGS, SEPARATORS, VALID_SEPARATOR } from './choices';
export { encodingNamed } from './encoding';
export { FileError } from './file-error';
export { LIMITS } from './limits';
export { type CsvReading, readCsv } from './read-csv';
export type { SetAsideRow } from './row-collector';
export { type CsvSettings, csvSettingsSchema } from './settings';
export { writeCsv } from './write-csv';
