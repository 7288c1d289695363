// All but the settings' schema, for the command line: to load zod would slow the start of every run.
export { refuseLargeFile } from './byte-source';
export {
  ENCODINGS,
  FORMAT_NAMES,
  FORMATS,
  type Format,
  formatOfName,
  QUOTINGS,
  READ_FORMATS,
  SEPARATORS,
  VALID_SEPARATOR,
  XLSM,
} from './choices';
export { type TypedColumn, typedColumns } from './column-types';
export { convertText } from './convert/convert-text';
export { encodingNamed, isUtf8Throughout } from './encoding';
export { FileError, type Misfits } from './file-error';
export { LIMITS } from './limits';
export { cellsIn, lackOfMemoryToClean, lackOfRoomToMatch, textBytesOf } from './memory';
export { holdsOnly, NOWHERE, type Original } from './original';
export { piped } from './piped';
export { readCsv } from './read-csv';
export { readInStretches, type Stretch } from './read-in-stretches';
export { readAgain, readTable } from './read-table';
export type { Reading } from './reading';
export type { SetAsideRow } from './row-collector';
export type { ReadingSettings } from './settings';
export { streamText, type TablePart } from './stream-text';
export { asBytes } from './text-bytes';
export { csvBytes, writeCsv } from './write-csv';
export type { WriteTableOptions } from './write-options';
export { writeTable } from './write-table';
export { writeTextParts } from './write-text';
