import { askInSequence, type Duplicates, duplicateTruth, openFinder } from '@emend/engine';
import { schedulerFor } from '@emend/engine/pool';
import { cellsIn, lackOfRoomToMatch } from '@emend/formats/lean';
import type { Table } from '@emend/table';
import { Failure } from './failure';
import { type ReadingFlags, readInput, settingsOf } from './inputs';
import { type FormatFlags, tableBytes, writingOptions } from './output-format';
import { checkOutputs, writeOutputs } from './outputs';
import { counted, hasTerminal, printable, tell } from './printable';
import { clearProgress, showProgress } from './progress-line';
import { readIds, readTruePairs } from './row-ids';
import { describeScore } from './summary';
import { atTerminal } from './terminal';
import { tuneV8For } from './tune-v8';

interface DedupeFlags extends ReadingFlags, FormatFlags {
  readonly out: string;
  readonly id?: string;
  readonly truth?: string;
  readonly labels: number;
  readonly seed: number;
}

type Ask = Parameters<typeof askInSequence>[2];

/** A cluster's pairs grow as the square of its rows. */
const MAX_PAIRS = 50_000_000;

/** `emend dedupe`. Whatever can be refused is refused before anyone answers. */
export async function dedupe(file: string, flags: DedupeFlags): Promise<void> {
  const { out, seed } = flags;
  const writing = writingOptions(flags);
  await checkOutputs({ 'the file to search': file, 'the --truth file': flags.truth }, { '--out': out });
  const { table, setAside } = (await readInput(file, settingsOf(flags))).reading;
  tuneV8For(table);
  if (setAside.length > 0) tell('Rows that are set aside are not searched, and not counted.');
  const lack = lackOfRoomToMatch(cellsIn(table));
  if (lack) throw new Failure('file', `${file}: ${lack}`);
  const rowIds = readIds(file, table, flags.id);
  const truth =
    flags.truth === undefined
      ? undefined
      : duplicateTruth(table.rowCount, await readTruePairs(flags.truth, rowIds));
  const count = truth || hasTerminal() ? flags.labels : 0;
  if (count < flags.labels)
    tell('There is no terminal to ask at, and no --truth, so this goes by the table alone.');

  const ignoredColumns = rowIds.column === undefined ? [] : [rowIds.column];
  const ask = truth?.answer ?? askPerson(table, count);
  const { answerCount, clusters } = await askAndFind(table, { seed, ignoredColumns, count, ask });
  const pairs = pairsWithin(clusters, rowIds.ids);
  await writeOutputs([{ path: out, chunks: await tableBytes(pairs, writing) }]);
  console.log(
    `From ${counted(answerCount, 'answer')}, found ${counted(pairs.rowCount, 'pair')} in ${counted(clusters.length, 'cluster')}. Wrote ${printable(out)}.`,
  );
  if (truth) console.log(describeScore('Pairs', truth.score(clusters)));
}

async function askAndFind(
  table: Table,
  { count, ask, ...options }: { seed: number; ignoredColumns: number[]; count: number; ask: Ask },
) {
  const scheduler = schedulerFor(table);
  try {
    const finder = openFinder(table, { ...options, scheduler });
    const watch = { onProgress: showProgress };
    const answers = await askInSequence(finder, count, ask, watch);
    const { clusters } = await finder.find(answers, watch);
    return { answerCount: answers.length, clusters };
  } finally {
    await scheduler.close();
    clearProgress();
  }
}

const askPerson =
  (table: Table, count: number): Ask =>
  async (rows, answersSoFar) => {
    // Only a person needs the prompts, which are slow to load.
    const { askAboutPairs } = await import('./ask-about-pairs');
    return atTerminal((terminal) => askAboutPairs(table, count, terminal)(rows, answersSoFar));
  };

function pairsWithin(clusters: Duplicates['clusters'], ids: readonly string[]): Table {
  const rowCount = clusters.reduce((sum, { length }) => sum + (length * (length - 1)) / 2, 0);
  if (rowCount > MAX_PAIRS) {
    const [found, limit] = [rowCount, MAX_PAIRS].map((count) => count.toLocaleString('en'));
    throw new Failure('file', `The duplicates make ${found} pairs, and at most ${limit} are written.`);
  }
  const [firsts, seconds] = [new Uint32Array(rowCount), new Uint32Array(rowCount)];
  let next = 0;
  for (const rows of clusters) {
    rows.forEach((row, index) => {
      const later = rows.slice(index + 1);
      firsts.fill(row, next, next + later.length);
      seconds.set(later, next);
      next += later.length;
    });
  }
  return {
    header: ['id1', 'id2'],
    rowCount,
    columns: [firsts, seconds].map((codes) => ({ values: ids, codes })),
  };
}
