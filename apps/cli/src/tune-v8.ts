import { setFlagsFromString } from 'node:v8';
import type { Table } from '@emend/table';

const MAX_SMALL_CELLS = 1_000_000;

/** A small table is done in about the time that V8 takes to optimise the engine. With less inlining, that is sooner. */
const FOR_SMALL = '--max-inlined-bytecode-size-cumulative=100';
/** By default each thread's heap may grow fourfold between collections, and on a large table most of that is garbage. */
const FOR_LARGE = '--heap-growing-percent=30';

/** V8 reads these flags at each compilation or collection, so they can be set once the table is known. */
export function tuneV8For({ rowCount, columns }: Table): void {
  setFlagsFromString(rowCount * columns.length < MAX_SMALL_CELLS ? FOR_SMALL : FOR_LARGE);
}
