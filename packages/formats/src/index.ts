export { FileError } from './file-error';
export { type CsvReading, readCsv } from './read-csv';
export type { SetAsideRow } from './row-collector';
export * from './settings';
export { writeCsv } from './write-csv';
