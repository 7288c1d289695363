import type { MethodName, Watch } from '@emend/engine';
import { type ColumnFindings, columnOf, labelFor, rowAt, type Table, textsOf, valueAt } from '@emend/table';
import { Failure } from './failure';
import { type ReadingFlags, readInput, readTruth, settingsOf } from './inputs';
import { type FormatFlags, outputFormat, tableBytes } from './output-format';
import { checkOutputs, writeOutputs } from './outputs';
import { hasTerminal, tell } from './printable';
import { clearProgress, showProgress } from './progress-line';
import { writeReport } from './report';
import { type Ask, type Run, runMethod, writtenOf } from './run';
import { enterStage } from './stage-channel';
import { describeColumnNotes, describeDoubts, describeRun, describeScores } from './summary';
import { tuneCompilerFor } from './tune-compiler';

interface CleanFlags extends ReadingFlags, FormatFlags {
  readonly out: string;
  readonly report?: string;
  readonly labels: number;
  readonly minConfidence: number;
  readonly seed: number;
  readonly threads?: number;
  readonly method: MethodName;
  readonly truth?: string;
  readonly knownErrors?: boolean;
}

const watch: Watch = {
  onProgress(progress) {
    enterStage(progress.stage);
    showProgress(progress);
  },
};

/** `emend clean`. Whatever can be refused is refused before anyone labels a row. */
export async function clean(file: string, flags: CleanFlags): Promise<void> {
  const { out, report } = flags;
  const format = outputFormat(flags);
  checkFlags(flags);
  await checkOutputs(
    { 'the file to clean': file, 'the --truth file': flags.truth },
    { '--out': out, '--report': report },
  );
  enterStage('Reading');
  const reading = await readInput(file, settingsOf(flags));
  const { table, setAside } = reading;
  tuneCompilerFor(table);
  // Only to learn now whether the format can hold the table.
  tableBytes(table, format, setAside);
  if (setAside.length > 0)
    tell('Rows that are set aside are not cleaned. They go to the output as they are.');
  // Threads profile the table meanwhile. If the truth is refused, that is said when it is first needed.
  const comingTruth = flags.truth === undefined ? undefined : readTruth(flags.truth, table);
  comingTruth?.catch(() => {});

  const run = await labelAndClean(table, comingTruth, flags);
  const truth = await comingTruth;
  for (const note of describeColumnNotes(table.header, run)) tell(note);
  for (const doubt of describeDoubts(table.header, run)) tell(doubt);
  enterStage('Writing');
  await writeOutputs([
    { path: out, chunks: tableBytes(withRepairs(table, writtenOf(run)), format, setAside) },
    ...(report === undefined ? [] : [{ path: report, chunks: writeReport(reading, run) }]),
  ]);
  console.log(describeRun(run, flags));
  enterStage('Scoring');
  if (truth) console.log(describeScores(table, truth, run, flags.knownErrors));
}

function checkFlags({ truth, knownErrors, labels }: CleanFlags): void {
  if (truth !== undefined) return;
  if (knownErrors) throw new Failure('usage', '--known-errors needs --truth, to know which cells are wrong.');
  if (labels > 0 && !hasTerminal()) {
    throw new Failure(
      'usage',
      'There is no terminal to ask for labels at. Run this in a terminal, take the labels from a file with --truth, or do without them with --labels 0.',
    );
  }
}

async function labelAndClean(
  table: Table,
  truth: Promise<Table> | undefined,
  flags: CleanFlags,
): Promise<Run> {
  const { method, seed, threads, minConfidence, labels: budget } = flags;
  const knownErrors = truth && flags.knownErrors ? wrongRows(table, await waitFor(truth)) : undefined;
  const asker = (count: number) => (truth ? askTruth(table, truth) : askPerson(table, count));
  return runMethod(
    table,
    { method, seed, threads, minConfidence, budget, knownErrors, asker },
    watch,
  ).finally(clearProgress);
}

function waitFor(truth: Promise<Table>): Promise<Table> {
  enterStage('Reading the truth');
  return truth;
}

const askTruth =
  (table: Table, truth: Promise<Table>): Ask =>
  async (row) => {
    const right = rowAt(await waitFor(truth), row);
    return { row, cells: rowAt(table, row).map((value, column) => labelFor(value, right[column])) };
  };

const askPerson =
  (table: Table, count: number): Ask =>
  async (row, labelsSoFar) => {
    // Only a person needs the prompts, which are slow to load.
    const { askAtTerminal } = await import('./ask-at-terminal');
    clearProgress();
    return askAtTerminal(table, count, { input: process.stdin, output: process.stderr })(row, labelsSoFar);
  };

function wrongRows(table: Table, truth: Table): number[][] {
  const rows = Array.from({ length: table.rowCount }, (_, row) => row);
  return table.columns.map((column, index) =>
    rows.filter((row) => valueAt(column, row) !== valueAt(truth.columns[index], row)),
  );
}

/** Only for writing out, so a value may be listed twice. `withWrites` would search every dictionary to avoid that. */
const withRepairs = (table: Table, findings: readonly ColumnFindings[]): Table => ({
  ...table,
  columns: table.columns.map((column, index) => {
    const [texts, codes] = [textsOf(column).copy(), column.codes.slice()];
    for (const { row, after } of findings[index].proposals) codes[row] = texts.add(after);
    return columnOf(texts, codes);
  }),
});
