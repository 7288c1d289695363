import { ENGINE_VERSION, type MethodName, methods } from '@emend/engine';
import { LIMITS } from '@emend/formats';
import { Command, Option } from 'commander';
import { version } from '../package.json';
import { clean } from './clean';
import { encoding, separator, wholeNumber } from './flag-values';

const DEFAULT_METHOD: MethodName = 'joint';
const MAX_LABELS = 1000;
const MAX_THREADS = 256;

const EXAMPLES = `
Examples:
  Label some rows at the terminal, and repair the rest:
    emend clean orders.csv --out cleaned.csv

  Keep the reason for each change:
    emend clean orders.csv --out cleaned.csv --report report.json

  Measure accuracy against a table that is known to be right:
    emend clean dirty.csv --out cleaned.csv --truth clean.csv

  Say how the file was saved:
    emend clean export.txt --out cleaned.csv --separator tab --header-line 3`;

/** Throws a `CommanderError` where commander would exit. */
export function createProgram(): Command {
  const program = new Command('emend')
    .description('Clean tables together with machines.')
    .version(`${version} (engine ${ENGINE_VERSION})`)
    .addHelpText('after', EXAMPLES)
    .exitOverride();
  program
    .command('clean')
    .description('Find and repair the wrong cells of a table, from a few labelled rows.')
    .argument('<file>', 'a CSV or TSV file, which is never changed')
    .requiredOption('--out <file>', 'where to write the cleaned table, as CSV')
    .option('--report <file>', 'where to write every flag and repair, as JSON')
    .option(
      '--labels <count>',
      'rows to label; raha-baran asks for twice as many',
      wholeNumber(0, MAX_LABELS),
      20,
    )
    .option(
      '--seed <number>',
      'the same seed and labels give the same result',
      wholeNumber(0, 2 ** 32 - 1),
      1,
    )
    .option(
      '--threads <count>',
      'the most threads to use (default: one per core)',
      wholeNumber(1, MAX_THREADS),
    )
    .addOption(
      new Option('--method <name>', 'how to clean').choices(Object.keys(methods)).default(DEFAULT_METHOD),
    )
    .optionsGroup('Measuring accuracy:')
    .option('--truth <file>', 'take labels from this right table, and print scores')
    .option('--known-errors', 'with --truth: be told the wrong cells, and only repair')
    .optionsGroup('Reading the file (detected unless given):')
    .option('--separator <name>', 'comma, semicolon, tab, pipe, space or one character', separator)
    .option('--encoding <name>', 'such as utf-8, utf-16 or windows-1252', encoding)
    .option(
      '--header-line <line>',
      'the line with the column names, from 1',
      wholeNumber(1, LIMITS.headerLine),
    )
    .optionsGroup('Options:')
    .addHelpText('after', EXAMPLES)
    .action(clean);
  return program;
}
