import { CommanderError } from 'commander';
import { EXIT_CODES, Failure } from './failure';
import { tell } from './printable';
import { createProgram } from './program';
import { clearProgress } from './progress-line';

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
