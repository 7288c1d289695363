import { type MethodName, methods, type Watch } from '@emend/engine';
import type { Pool } from '@emend/engine/pool';
import type { WriteTableOptions } from '@emend/formats/lean';
import { lackOfMemoryToClean } from '@emend/formats/lean';
import type { LabelledRow, Table } from '@emend/table';
import type { ColumnSettings } from '@emend/values/settings';
import { type ColumnFlags, readColumnFlags } from './column-flags';
import { startThreadsFor } from './early-threads';
import { Failure } from './failure';
import { type ReadingFlags, readInput, settingsOf } from './inputs';
import { readLabelFile } from './label-file/read-label-file';
import { LabelRescue } from './label-file/rescue-labels';
import { type FormatFlags, tableBytes, writingOptions } from './output-format';
import { checkOutputs, writeOutputs } from './outputs';
import { counted, hasTerminal, printable, tell } from './printable';
import { clearProgress, showProgress } from './progress-line';
import { repairedBytes } from './repaired';
import { writeReport } from './report';
import { refuseFullDisk } from './room';
import { type Ask, DEFAULTS, type Run, runMethod } from './run';
import { enterStage } from './stage-channel';
import { describeColumnNotes, describeDoubts, describeRun, describeScores } from './summary';
import { atTerminal } from './terminal';
import { labelFromTruth, readTruth, type Truth } from './truth';
import { tuneV8For } from './tune-v8';

interface CleanFlags extends ReadingFlags, FormatFlags, ColumnFlags {
  readonly out: string;
  readonly report?: string;
  readonly saveRecipe?: string;
  readonly labels?: number;
  readonly labelFile?: string;
  readonly labelKey?: string;
  readonly review?: boolean;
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
  const { out, report, saveRecipe } = flags;
  const writing = writingOptions(flags);
  checkFlags(flags);
  await checkOutputs(
    { 'the file to clean': file, 'the --truth file': flags.truth, 'the --label-file': flags.labelFile },
    { '--out': out, '--report': report, '--save-recipe': saveRecipe },
  );
  const pool = await startThreadsFor(file, flags.threads);
  try {
    await cleanFile(file, flags, writing, pool);
  } finally {
    await pool?.close();
  }
}

async function cleanFile(
  file: string,
  flags: CleanFlags,
  writing: WriteTableOptions,
  pool?: Pool,
): Promise<void> {
  const { out, report, saveRecipe } = flags;
  enterStage('Reading');
  const original = await readInput(file, settingsOf(flags));
  const { reading } = original;
  const { table, setAside } = reading;
  tuneV8For(table);
  const lack = lackOfMemoryToClean(table);
  if (lack) throw new Failure('file', `${file}: ${lack}`);
  await refuseFullDisk(out, table, writing.format);
  // Only to learn now whether the format can hold the table.
  await tableBytes(table, { ...writing, setAside });
  if (setAside.length > 0)
    tell('Rows that are set aside are not cleaned. They go to the output as they are.');
  const columns = await readColumnFlags(file, table, flags);
  const labelling = await planLabelling(table, flags);
  // Threads profile the table meanwhile. If the truth is refused, that is said when it is first needed.
  const comingTruth = flags.truth === undefined ? undefined : readTruth(flags.truth, reading);
  comingTruth?.catch(() => {});

  const rescue = new LabelRescue(table, out, labelling.budget);
  const found = await labelAndClean(table, comingTruth, { ...flags, ...labelling, columns, pool }, rescue);
  const truth = await comingTruth;
  for (const note of describeColumnNotes(table.header, found)) tell(note);
  for (const doubt of describeDoubts(table.header, found)) tell(doubt);
  const run = labelling.isReviewed ? await review(table, found) : found;
  enterStage('Writing');
  const recipe = saveRecipe === undefined ? undefined : await recipeOutput(saveRecipe, table, run, columns);
  await writeOutputs([
    { path: out, chunks: await repairedBytes(original, run, writing) },
    ...(report === undefined ? [] : [{ path: report, chunks: writeReport(reading, run) }]),
    ...(recipe ? [recipe] : []),
  ]);
  rescue.release();
  console.log(describeRun(run, flags));
  if (recipe) console.log(recipe.summary);
  enterStage('Scoring');
  if (truth) console.log(describeScores(truth, run, flags.knownErrors));
}

async function recipeOutput(path: string, table: Table, run: Run, columns: readonly ColumnSettings[]) {
  const { learnRecipe } = await import('./recipes/learn-recipe');
  const { text, stepCount } = await learnRecipe(table, run, columns);
  return {
    path,
    chunks: [text],
    summary: `Saved a recipe of ${counted(stepCount, 'step')} to ${printable(path)}.`,
  };
}

function checkFlags({ truth, knownErrors, labels, labelFile, labelKey, review }: CleanFlags): void {
  if (knownErrors && truth === undefined)
    throw new Failure('usage', '--known-errors needs --truth, to know which cells are wrong.');
  if (labelKey !== undefined && labelFile === undefined)
    throw new Failure('usage', '--label-key needs --label-file.');
  if (hasTerminal()) return;
  if (review)
    throw new Failure('usage', 'There is no terminal to --review at. --report lists the suggestions.');
  if (labels !== 0 && truth === undefined && labelFile === undefined) {
    throw new Failure(
      'usage',
      'There is no terminal to ask for labels at. Run this in a terminal, take the labels from a file with --label-file or --truth, or do without them with --labels 0.',
    );
  }
}

interface Labelling {
  readonly given: readonly LabelledRow[];
  readonly budget: number;
  /** Whether more labels are wanted than were given. */
  readonly isAsking: boolean;
  readonly isReviewed: boolean;
}

async function planLabelling(table: Table, flags: CleanFlags): Promise<Labelling> {
  const { labelFile, truth } = flags;
  const given = labelFile === undefined ? [] : await readLabelFile(labelFile, table, flags.labelKey);
  const asked = flags.labels ?? (labelFile === undefined ? DEFAULTS.labels : 0);
  const wanted = methods[flags.method].rowsToLabel({
    budget: asked,
    knownErrors: flags.knownErrors ? [] : undefined,
  });
  const isAsking = Math.min(wanted, table.rowCount) > given.length;
  if (isAsking && truth === undefined && !hasTerminal()) {
    throw new Failure(
      'usage',
      `${labelFile} has ${counted(given.length, 'row')}, and there is no terminal to ask for more at. Leave out --labels.`,
    );
  }
  // A run that takes all its labels from files may be a script's, with nobody to answer.
  const isAttended = hasTerminal() && truth === undefined && (labelFile === undefined || isAsking);
  return { given, budget: asked || given.length, isAsking, isReviewed: flags.review ?? isAttended };
}

async function labelAndClean(
  table: Table,
  truth: Promise<Truth> | undefined,
  plan: CleanFlags & Labelling & { columns: readonly ColumnSettings[]; pool?: Pool },
  rescue: LabelRescue,
): Promise<Run> {
  const knownErrors =
    truth && plan.knownErrors ? (await waitFor(truth)).map(({ rows }) => [...rows]) : undefined;
  const asker = (count: number) => (truth ? askTruth(truth) : askPerson(table, count, rescue));
  return runMethod(table, { ...plan, knownErrors, asker: plan.isAsking ? asker : undefined }, watch).finally(
    clearProgress,
  );
}

async function review(table: Table, run: Run): Promise<Run> {
  const { reviewAtTerminal } = await import('./review-at-terminal');
  return atTerminal((terminal) => reviewAtTerminal(table, run, terminal));
}

function waitFor(truth: Promise<Truth>): Promise<Truth> {
  enterStage('Reading the truth');
  return truth;
}

const askTruth =
  (truth: Promise<Truth>): Ask =>
  async (row) =>
    labelFromTruth(await waitFor(truth), row);

const askPerson =
  (table: Table, count: number, rescue: LabelRescue): Ask =>
  async (row, labelsSoFar) => {
    // Only a person needs the prompts, which are slow to load.
    const { askAtTerminal } = await import('./ask-at-terminal');
    const answer = await atTerminal((terminal) => askAtTerminal(table, count, terminal)(row, labelsSoFar));
    if (typeof answer !== 'string') rescue.hold([...labelsSoFar, answer]);
    return answer;
  };
