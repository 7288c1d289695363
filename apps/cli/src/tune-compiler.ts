import { setFlagsFromString } from 'node:v8';
import type { Table } from '@emend/table';

const MAX_CELLS = 1_000_000;

/**
 * A small table is done in about the time that V8 takes to optimise the engine. With less inlining, the optimised code
 * arrives sooner, which takes a fifth off the time. A large table would lose by it. The flag is read at each compilation.
 */
export function tuneCompilerFor({ rowCount, columns }: Table): void {
  if (rowCount * columns.length < MAX_CELLS) setFlagsFromString('--max-inlined-bytecode-size-cumulative=100');
}
