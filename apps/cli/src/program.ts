import { ENGINE_VERSION, methods } from '@emend/engine';
import { FORMAT_NAMES, LIMITS, QUOTINGS, READ_FORMATS } from '@emend/formats/lean';
import { TYPE_NAMES } from '@emend/values/settings';
import { Command, Option } from 'commander';
import { version } from '../package.json';
import { addAgent } from './agent/command';
import { addBackupCommands } from './backup';
import { clean } from './clean';
import { convert } from './convert';
import { dedupe } from './dedupe';
import { exitCodeHelp } from './exit-code-help';
import { each, encoding, fraction, separator, wholeNumber } from './flag-values';
import { DEFAULTS, MAXIMA } from './run';
import { addServerCommands } from './serve';
import { chooseSource, inputName } from './url-input';
import { addVerify } from './verify';

const INPUT =
  'CSV, TSV, a workbook, JSON or Parquet, perhaps in gzip or ZIP; - for standard input; or a postgres://, mysql://, s3:// or https:// URL';

const FIRST_EXAMPLES = `
  Run the web app:
    emend serve

  Clean one file at the terminal:
    emend clean orders.csv --out cleaned.csv

  See a command's flags and examples:
    emend clean --help`;

const CLEAN_EXAMPLES = `
  Label some rows at the terminal, and repair the rest:
    emend clean orders.csv --out cleaned.csv

  Keep the reason for each change:
    emend clean orders.csv --out cleaned.csv --report report.json

  Keep what was learned, for emend apply to run on the next file:
    emend clean orders.csv --out cleaned.csv --save-recipe orders.recipe.json

  Repair a workbook, and colour the cells that changed:
    emend clean stock.xlsx --out cleaned.xlsx --mark-changes

  Learn from a few corrected rows, and ask nothing:
    emend clean orders.csv --out cleaned.csv --label-file corrected.csv

  Say how a column should be written, and keep another as it is:
    emend clean orders.csv --out cleaned.csv --style Date=2025-12-31 --leave-alone Notes

  Measure accuracy against a table that is known to be right:
    emend clean dirty.csv --out cleaned.csv --truth clean.csv

  Say how the file was saved:
    emend clean export.txt --out cleaned.csv --separator tab --header-line 3`;

const DEDUPE_EXAMPLES = `
  Answer about some pairs of rows, and list the duplicates:
    emend dedupe customers.csv --id Number --out pairs.csv

  Measure accuracy against the pairs that are known to be duplicates:
    emend dedupe customers.csv --id Number --out pairs.csv --truth true-pairs.csv`;

const CONVERT_EXAMPLES = `
  Print one sheet of a workbook as CSV:
    emend convert stock.xlsx --sheet March

  Write the format that a name ends in:
    emend convert orders.csv --out orders.parquet

  Save a table of a database, with the password in PGPASSWORD:
    emend convert postgres://ann@db.example.com/shop --table orders --out orders.csv

  Read a table with no header from a pipe:
    emend convert - --header-line 0 --to jsonl`;

const APPLY_EXAMPLES = `
  Clean this month's file as last month's was:
    emend apply orders.recipe.json june.csv --out cleaned.csv

  List the cells that are left for a person:
    emend apply orders.recipe.json june.xlsx --out cleaned.xlsx --report report.json`;

const CHECK_EXAMPLES = `
  Stop a pipeline at a file that breaks a type or a rule:
    emend check orders.recipe.json cleaned.csv

  Ask whether a file would pass once the recipe had run:
    emend check orders.recipe.json june.csv --after-steps`;

const RECIPE = 'a file from emend clean --save-recipe, or exported from the app';

const examples = (list: string) => `\nExamples:${list}`;

const seedOption = () =>
  new Option('--seed <number>', 'the same seed and labels give the same result')
    .argParser(wholeNumber(0, MAXIMA.seed))
    .default(DEFAULTS.seed);

const formatOption = () =>
  new Option('--to <format>', 'the format to write (default: as --out ends, or else csv)').choices(
    FORMAT_NAMES,
  );

const quotingOption = (flag: string, meaning: string) =>
  new Option(`${flag} <style>`, meaning).choices(QUOTINGS.map(({ value }) => value));

const outQuotingOption = () =>
  quotingOption(
    '--out-quoting',
    'how to quote CSV or TSV (default: none after --quoting none, or else double)',
  );

/** For a command that writes a changed table. */
const addWritingOptions = (command: Command) =>
  command
    .requiredOption('--out <file>', 'where to write the cleaned table')
    .addOption(formatOption())
    .addOption(outQuotingOption())
    .option('--mark-changes', 'colour the changed cells of a workbook')
    .option('--misfits-as-text', 'write a Parquet column as text if its type cannot hold a repair');

function addClean(program: Command): Command {
  return addWritingOptions(program.command('clean'))
    .description('Find and repair the wrong cells of a table, from a few labelled rows.')
    .argument('<file>', INPUT, inputName)
    .option('--report <file>', 'where to write every flag, repair and suggestion, as JSON')
    .option('--save-recipe <file>', 'where to write the repairs that hold for later files too')
    .option(
      '--min-confidence <number>',
      'write repairs this sure, from 0 to 1, and only suggest the rest',
      fraction,
      DEFAULTS.minConfidence,
    )
    .option(
      '--labels <count>',
      `rows to label; raha-baran asks for twice as many (default: ${DEFAULTS.labels}, or just those of --label-file)`,
      wholeNumber(0, MAXIMA.labels),
    )
    .option('--label-file <file>', 'take labels from these corrected rows', inputName)
    .option(
      '--label-key <column>',
      'the column of --label-file that says which row is meant (default: "row", with numbers from 1, or a unique column)',
    )
    .option('--review', 'review the suggestions (default: at a terminal, unless a file gives all the labels)')
    .option('--no-review', 'write the file without a review')
    .addOption(seedOption())
    .option(
      '--threads <count>',
      'the most threads to use (default: one per core)',
      wholeNumber(1, MAXIMA.threads),
    )
    .addOption(
      new Option('--method <name>', 'how to clean').choices(Object.keys(methods)).default(DEFAULTS.method),
    )
    .optionsGroup('Columns (repeat a flag for each column):')
    .option('--type <column=type>', `one of ${TYPE_NAMES.join(', ')} (default: inferred)`, each)
    .option('--style <column=example>', 'write values like this one (default: inferred)', each)
    .option('--format-only <column>', 'make only changes that keep the meaning', each)
    .option('--never-fill <column>', 'leave blanks blank', each)
    .option('--leave-alone <column>', 'flag and change nothing', each)
    .optionsGroup('Measuring accuracy:')
    .option('--truth <file>', 'take labels from this right table, and print scores', inputName)
    .option('--known-errors', 'with --truth: be told the wrong cells, and only repair')
    .addHelpText('after', examples(CLEAN_EXAMPLES))
    .action(clean);
}

// Recipes are slow to load, and the other commands need none of them.
function addApply(program: Command): Command {
  return addWritingOptions(program.command('apply'))
    .description('Run a recipe on a table, with no labels.')
    .argument('<recipe>', RECIPE)
    .argument('<file>', INPUT, inputName)
    .option('--report <file>', 'where to write what each step did, and the cells that it left, as JSON')
    .addHelpText('after', examples(APPLY_EXAMPLES))
    .action(async (recipe, file, flags) => (await import('./recipes/apply')).apply(recipe, file, flags));
}

function addCheck(program: Command): Command {
  return program
    .command('check')
    .description('Check a table against the types and rules of a recipe.')
    .argument('<recipe>', RECIPE)
    .argument('<file>', INPUT, inputName)
    .option('--after-steps', 'check what the recipe would make of the file (default: the file as it is)')
    .option('--report <file>', 'where to write every cell at fault, as JSON')
    .addHelpText('after', examples(CHECK_EXAMPLES))
    .action(async (recipe, file, flags) => (await import('./recipes/check')).check(recipe, file, flags));
}

function addDedupe(program: Command): Command {
  return program
    .command('dedupe')
    .description('Find the rows of a table that describe one thing, from a few answers about pairs.')
    .argument('<file>', INPUT, inputName)
    .requiredOption('--out <file>', 'where to write the pairs')
    .addOption(formatOption())
    .addOption(outQuotingOption())
    .option('--id <column>', 'the column that names each row (default: row numbers, from 1)')
    .option('--labels <count>', 'pairs to ask about', wholeNumber(0, MAXIMA.labels), 30)
    .addOption(seedOption())
    .optionsGroup('Measuring accuracy:')
    .option('--truth <file>', 'take answers from these true pairs, and print scores', inputName)
    .addHelpText('after', examples(DEDUPE_EXAMPLES))
    .action(dedupe);
}

function addConvert(program: Command): Command {
  return program
    .command('convert')
    .description('Write a table in another format, and change no cell.')
    .argument('<file>', INPUT, inputName)
    .option('--out <file>', 'where to write the table (default: standard output)')
    .addOption(formatOption())
    .addOption(outQuotingOption())
    .addHelpText('after', examples(CONVERT_EXAMPLES))
    .action(convert);
}

function addReadingOptions(command: Command): void {
  command
    .optionsGroup('Reading the file (detected unless given):')
    .addOption(new Option('--from <format>', 'the format; csv covers TSV').choices(READ_FORMATS))
    .option('--sheet <name>', 'the sheet of a workbook')
    .option('--separator <name>', 'comma, semicolon, tab, pipe, space or one character', separator)
    .addOption(quotingOption('--quoting', 'how cells are quoted (default: double)'))
    .option('--encoding <name>', 'such as utf-8, utf-16 or windows-1252', encoding)
    .option(
      '--header-line <line>',
      'the line or row with the column names, from 1; 0 if there is none',
      wholeNumber(0, LIMITS.headerLine),
    )
    .optionsGroup('Reading a database:')
    .option('--table <name>', 'the table to read')
    .option('--query <sql>', 'one SELECT to read')
    .optionsGroup('Options:')
    .hook('preAction', () => chooseSource(command.processedArgs.at(-1), command.opts()));
}

/** Throws a `CommanderError` where commander would exit. */
export function createProgram(): Command {
  const program = new Command('emend')
    .description('Clean tables together with machines.')
    .version(`${version} (engine ${ENGINE_VERSION})`)
    .addHelpText('after', examples(FIRST_EXAMPLES))
    .addHelpText('afterAll', ({ command }) => exitCodeHelp(command.name()))
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();
  addServerCommands(program);
  addReadingOptions(addClean(program));
  addReadingOptions(addApply(program));
  addReadingOptions(addCheck(program));
  addReadingOptions(addDedupe(program));
  addReadingOptions(addConvert(program));
  addVerify(program);
  addAgent(program);
  addBackupCommands(program);
  return program;
}
