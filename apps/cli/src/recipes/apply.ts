import {
  holdsOnly,
  NOWHERE,
  streamText,
  type TablePart,
  type WriteTableOptions,
  writeTextParts,
} from '@emend/formats/lean';
import type { Recipe, Step } from '@emend/recipe';
import { tableFromRows } from '@emend/table';
import { type Input, inputAt } from '../input-bytes';
import { announce, failToRead, type ReadingFlags, readOriginal, reporting, settingsOf } from '../inputs';
import { type FormatFlags, failToWrite, tableBytes, writingOptions } from '../output-format';
import { checkOutputs, writeOutputs } from '../outputs';
import { counted, printable, showValue, tell } from '../printable';
import { reportChunks } from '../report';
import { failOnStep, readRecipeFile, refuseUnshaped } from './recipe-input';
import { runSteps, type StepsRun } from './run-steps';

const MOST_LISTED = 100_000;
const MOST_SHOWN = 5;
const REMOVALS: readonly Step['kind'][] = ['removeColumns', 'removeRows'];

interface ApplyFlags extends ReadingFlags, FormatFlags {
  readonly out: string;
  readonly report?: string;
}

interface Job {
  readonly recipe: Recipe;
  readonly input: Input;
  readonly settings: ReturnType<typeof settingsOf>;
  readonly writing: WriteTableOptions;
}

/** `facts` are complete once all the bytes have been taken. */
interface Application {
  readonly run: StepsRun;
  readonly bytes: AsyncIterable<Uint8Array>;
  readonly facts: { settings: object; notes: string[]; rowsRead: number; rowsWritten: number };
}

/** `emend apply`. */
export async function apply(recipeFile: string, file: string, flags: ApplyFlags): Promise<void> {
  const { out, report } = flags;
  const [settings, writing] = [settingsOf(flags), writingOptions(flags)];
  await checkOutputs({ 'the recipe': recipeFile, 'the input': file }, { '--out': out, '--report': report });
  const recipe = await readRecipeFile(recipeFile);
  const input = await reporting(file, settings, () => inputAt(file));
  const job = { recipe, input, settings, writing };
  try {
    const { run, bytes, facts } = (await inParts(job)) ?? (await asWhole(job));
    function* reported() {
      yield* reportChunks(facts, run.outcome());
    }
    await writeOutputs([
      { path: out, chunks: bytes },
      ...(report === undefined ? [] : [{ path: report, chunks: reported() }]),
    ]);
    console.log(describe(run, facts.rowsWritten, flags));
  } catch (error) {
    failOnStep(file, error);
  }
}

/** From separated text to separated text, no more than a part of the table is ever held. */
async function inParts({ recipe, input, settings, writing }: Job): Promise<Application | undefined> {
  if (writing.format !== 'csv' && writing.format !== 'tsv') return undefined;
  const { name } = input;
  const stream = await reporting(name, settings, () => streamText(input.open, { name, settings }));
  if (!stream) return undefined;
  announce(name, settings, { settings: stream.settings, notes: [] });
  const facts = { settings: stream.settings, notes: [] as string[], rowsRead: 0, rowsWritten: 0 };
  /** Each with its place in the whole table, which is the same in the output, as only repairs let them through. */
  const waiting: TablePart['setAside'][number][] = [];

  const parts = stream.parts((notes) => {
    facts.notes = notes;
    for (const note of notes) tell(`${name}: ${note}`);
  });
  async function* tables() {
    try {
      for await (const { table, setAside } of parts) {
        refuseUnshaped(recipe, name, setAside);
        for (const row of setAside) waiting.push({ ...row, beforeRow: facts.rowsRead + row.beforeRow });
        facts.rowsRead += table.rowCount;
        yield table;
      }
    } catch (error) {
      failToRead(name, settings, error);
    }
  }
  const run = runSteps(recipe, stream.header, tables(), MOST_LISTED);
  function partOf(table: TablePart['table']): TablePart {
    const first = facts.rowsWritten;
    facts.rowsWritten += table.rowCount;
    const due = waiting.splice(
      0,
      waiting.findLastIndex(({ beforeRow }) => beforeRow <= facts.rowsWritten) + 1,
    );
    return { table, setAside: due.map((row) => ({ ...row, beforeRow: row.beforeRow - first })) };
  }
  async function* results() {
    for await (const chunk of run.chunks()) yield partOf(chunk);
    yield partOf(tableFromRows(run.header, []));
  }
  async function* bytes() {
    try {
      yield* writeTextParts(results(), { ...writing, hasHeader: facts.settings.headerLine !== 0 });
    } catch (error) {
      failToWrite(error);
    }
  }
  return { run, bytes: bytes(), facts };
}

/** The other formats give each column a type from all its cells, or keep parts of the file that it came in. */
async function asWhole({ recipe, input, settings, writing }: Job): Promise<Application> {
  const original = await reporting(input.name, settings, () => readOriginal(input, settings));
  const { table, setAside, settings: used, notes } = original.reading;
  const run = runSteps(recipe, table.header, [table], MOST_LISTED);
  refuseUnshaped(recipe, input.name, setAside);
  const result = await run.whole();
  const keepsType = (id: number, column: number) =>
    id < table.columns.length &&
    (!run.shapedIds.has(id) || holdsOnly(result.columns[column], table.columns[id]));
  const columns = run.columnIds.map((id, column) => (keepsType(id, column) ? id : NOWHERE));
  const isReshaped = `${run.columnIds}` !== `${[...table.header.keys()]}`;
  // The rest of a workbook may repeat what a step has removed, and its formulas go by the old shape.
  const shape = { rows: result.inputRows, columns, isReshaped, mayKeepRest: !isReshaped && !run.movesRows };
  // The rest of a workbook lists every text of its cells, and so would still hold what a step removed.
  const mayKeepRest = recipe.steps.every(({ step, isOff }) => isOff || !REMOVALS.includes(step.kind));
  return {
    run,
    bytes: await tableBytes(result, writing, { ...original, ...shape, mayKeepRest }),
    facts: { settings: used, notes, rowsRead: table.rowCount, rowsWritten: result.rowCount },
  };
}

/** Rows count from 1 here, as they do in `emend clean`'s questions. */
function describe(run: StepsRun, rowCount: number, { out, report }: ApplyFlags): string {
  const { steps, left } = run.outcome();
  const total = (key: 'changedCount' | 'leftCount') => steps.reduce((sum, step) => sum + step[key], 0);
  const lines = [
    `Wrote ${printable(out)}: ${counted(rowCount, 'row')}, with ${counted(total('changedCount'), 'change')} from ${counted(steps.length, 'step')}.`,
  ];
  if (left.length === 0) return lines[0];
  lines.push(`Left for a person: ${counted(total('leftCount'), 'cell')}.`);
  for (const { row, column, value, reason } of left.slice(0, MOST_SHOWN)) {
    const place = row === null ? 'An added row' : `Row ${row + 1}`;
    lines.push(`  ${place}, ${printable(column)}: ${showValue(value.slice(0, 100))}  ${printable(reason)}`);
  }
  if (left.length > MOST_SHOWN)
    lines.push(
      report === undefined ? 'Add --report report.json to list these.' : `${printable(report)} lists these.`,
    );
  return lines.join('\n');
}
