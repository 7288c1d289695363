import { setFlagsFromString } from 'node:v8';
import { CommanderError } from 'commander';
import { EXIT_CODES, Failure } from './failure';
import { tell } from './printable';
import { createProgram } from './program';
import { clearProgress } from './progress-line';

// A run is over in about the time that V8 takes to optimise the engine. With less inlining, the optimised code
// arrives sooner, which takes a fifth off a small table's time. The flag is read at each compilation.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=100');

try {
  await createProgram().parseAsync();
} catch (error) {
  clearProgress();
  if (error instanceof CommanderError) {
    // Commander has said what it had to.
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_CODES.usage;
  } else if (error instanceof Failure) {
    tell(error.kind === 'interrupted' ? error.message : `error: ${error.message}`);
    process.exitCode = EXIT_CODES[error.kind];
  } else {
    console.error(error);
    process.exitCode = EXIT_CODES.internal;
  }
}
