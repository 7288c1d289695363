import { type Breach, checkTable, type Recipe } from '@emend/recipe';
import type { Table } from '@emend/table';
import { listColumns } from '../column-names';
import { EXIT_CODES, Failure } from '../failure';
import { type ReadingFlags, read, settingsOf } from '../inputs';
import { checkOutputs, writeOutputs } from '../outputs';
import { counted, printable } from '../printable';
import { reportChunks } from '../report';
import { breachesOf } from './breaches';
import { failOnStep, readRecipeFile } from './recipe-input';
import { runSteps } from './run-steps';

const MOST_SHOWN = 10;

interface CheckFlags extends ReadingFlags {
  readonly afterSteps?: boolean;
  readonly report?: string;
}

/** `emend check`. Here exit code 1 says only that the file breaks the recipe. */
export async function check(recipeFile: string, file: string, flags: CheckFlags): Promise<void> {
  try {
    if (!(await passes(recipeFile, file, flags))) process.exitCode = EXIT_CODES.broken;
  } catch (error) {
    throw error instanceof Failure && error.kind === 'file' ? new Failure('unchecked', error.message) : error;
  }
}

async function passes(recipeFile: string, file: string, flags: CheckFlags): Promise<boolean> {
  const { report, afterSteps } = flags;
  await checkOutputs({ 'the recipe': recipeFile, 'the file to check': file }, { '--report': report });
  const recipe = await readRecipeFile(recipeFile);
  const { table: given, setAside } = await read(file, settingsOf(flags));
  const result = afterSteps
    ? await resultOf(recipe, given).catch((error) => failOnStep(file, error))
    : undefined;
  const table = result ?? given;
  const breaches = await checkTable(recipe, table).catch((error) => failOnStep(recipeFile, error));
  const rows = result?.inputRows;
  if (report !== undefined) {
    const chunks = reportChunks({ rowCount: table.rowCount }, { setAside, ...breachesOf(breaches, rows) });
    await writeOutputs([{ path: report, chunks }]);
  }

  const asked = `${counted(recipe.types.length, 'type')} and ${counted(recipe.rules.length, 'rule')}`;
  const lines = breaches.flatMap((breach) => describe(breach, rows));
  if (breaches.some(({ missing }) => missing.length > 0)) {
    const hint = afterSteps ? '' : ' If the recipe has yet to make the others, add --after-steps.';
    lines.push(`Its columns are ${listColumns(table.header)}.${hint}`);
  }
  if (setAside.length > 0)
    lines.push(
      `${counted(setAside.length, 'row')} with too many fields, the first on line ${setAside[0].line}.`,
    );
  const isKept = lines.length === 0;
  lines.push(
    `${file} ${isKept ? 'passes' : 'fails'}: ${counted(table.rowCount, 'row')} checked against ${asked}.`,
  );
  console.log(lines.map(printable).join('\n'));
  return isKept;
}

const resultOf = async (recipe: Recipe, table: Table) => runSteps(recipe, table.header, [table]).whole();

/** Rows are those of the file, from 1. */
function describe(breach: Breach, inputRows?: Int32Array): string[] {
  const { demand, missing, rows } = breach;
  if (missing.length > 0) return [`${demand}: there is no column "${missing.join('" or "')}".`];
  const shown = breachesOf([{ ...breach, rows: rows.subarray(0, MOST_SHOWN) }], inputRows).breaches;
  const lines = shown.map(
    ({ row, reason }) => `  ${row === null ? 'An added row' : `Row ${row + 1}`}: ${reason}`,
  );
  return [
    `${demand}: broken in ${counted(rows.length, 'row')}.`,
    ...new Set(lines),
    ...(rows.length > MOST_SHOWN ? [`  and ${rows.length - MOST_SHOWN} more, which --report lists`] : []),
  ];
}
