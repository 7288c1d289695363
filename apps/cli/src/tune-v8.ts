import { setFlagsFromString } from 'node:v8';
import { FOR_LARGE_TABLES } from '@emend/engine/v8-flags';
import type { Table } from '@emend/table';

const MAX_SMALL_CELLS = 1_000_000;

/** A small table is done in about the time that V8 takes to optimise the engine. With less inlining, that is sooner. */
const FOR_SMALL = '--max-inlined-bytecode-size-cumulative=100';
/** V8 reads these flags at each compilation or collection, so they can be set once the table is known. */
export function tuneV8For({ rowCount, columns }: Table): void {
  setFlagsFromString(rowCount * columns.length < MAX_SMALL_CELLS ? FOR_SMALL : FOR_LARGE_TABLES);
}
