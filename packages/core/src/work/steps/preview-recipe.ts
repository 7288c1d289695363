import { columnsWritten, describeStep, isShapeStep, type Step } from '@emend/recipe';
import { keepRows, valueAt, withWrites } from '@emend/table';
import { authoriseWholeRecipe } from '../../cleaning/recipe/authorise-recipe';
import { previewChange } from '../../plain-words';
import { heavyWork, offload } from '../../platform/runs/heavy-work';
import type { Services } from '../../platform/services/services';
import { atVersion, type TableHead } from '../../platform/table/head';
import type { Layout } from '../../platform/table/layouts';
import { defineUseCase } from '../../platform/use-case';
import { carriedMarks, keepToColumns } from '../../tables/steps/due-marks';
import type { BoundStep } from '../../tables/steps/recipe-steps';
import { runRepairStep } from '../../tables/steps/run-repair-step';
import { refuseStepError, runShapeStep } from '../../tables/steps/run-step';
import { sourceIdsOf } from '../../tables/steps/sheets';
import { openTrack, Track } from '../../tables/steps/track';
import { checkStep } from './check-step';
import { SAMPLE_ROWS } from './preview-step';
import { readSource, recipeRequestSchema, refuseAtStep } from './recipe-request';
import { bindStep } from './step-request';

/** The ids of the columns that a preview makes start here, above any real one. */
const IMAGINED_IDS = 2 ** 30;

/** The first rows, numbered from 0. */
function sampleOf(whole: Track): Track {
  const rows = whole.rows.slice(0, SAMPLE_ROWS);
  const places = rows.map((_, place) => place);
  const sample = new Track(whole.columns, places, rows.length, whole.start, {
    async read(columnId) {
      const { base, current, marks } = await whole.cells(columnId);
      const own = [...places].flatMap((place) => {
        const mark = marks.get(rows[place]);
        return mark ? [[place, mark] as const] : [];
      });
      return { base: keepRows(base, rows), current: keepRows(current, rows), marks: new Map(own) };
    },
    readLast: async () => ({ values: [''], codes: new Uint32Array(rows.length) }),
  });
  sample.isSample = rows.length < whole.rows.length;
  return sample;
}

/** The head that the table would have after a step, as far as the next step's checks go. */
function headAfter(table: TableHead, bound: BoundStep, { columns }: Track): TableHead {
  const version = table.version + 1;
  const sources = sourceIdsOf(bound);
  const among = (ids: readonly number[] = []) => table.everyColumn.filter(({ id }) => ids.includes(id));
  const made = columns
    .filter(({ id }) => bound.madeIds?.includes(id))
    .map(({ id, header, heirOf }) => ({
      id,
      header,
      position: id,
      isProtected: among(heirOf).some(({ isProtected }) => isProtected),
      hiddenFrom: among(sources.get(id)).flatMap(({ hiddenFrom }) => hiddenFrom),
      hiddenSince: 0,
      changes: [],
    }));
  const { rowCount, rowIdCount, loadedAt } = table;
  const layout = { version, columns, rowCount, rowIdCount, loadedAt } as Layout;
  const layouts = [...table.layouts.filter((own) => own.version < version), layout];
  return atVersion({ ...table, version, layouts, everyColumn: [...table.everyColumn, ...made] }, version);
}

/** Less what the columns' protection and modes would hold back. */
async function tryRepair(table: TableHead, before: Track, bound: BoundStep) {
  const [tried, after] = [before.fork(), before.fork()];
  const isOld = new Map(bound.columns.map(({ id }) => [id, () => false]));
  await runRepairStep(tried, { ...bound, id: 0, restsOn: [] }, isOld);
  const due = keepToColumns(table, await carriedMarks(tried, before)).filter(({ isProposal }) => !isProposal);
  for (const id of isOld.keys()) {
    const [cells, own] = [await after.cells(id), due.filter(({ columnId }) => columnId === id)];
    for (const { row, mark } of own) cells.marks.set(row, mark);
    after.set(id, { ...cells, current: withWrites(cells.current, own) });
  }
  return after;
}

async function tryStep({ db }: Services, table: TableHead, before: Track, step: Step) {
  const bound = bindStep(table, step);
  if (!isShapeStep(step)) return { table, track: await tryRepair(table, before, bound) };
  await checkStep(db, table, bound);
  const madeIds = columnsWritten(step).map((_, place) => IMAGINED_IDS + table.everyColumn.length + place);
  const [track, running] = [before.fork(), { ...bound, madeIds, id: 0, restsOn: [] }];
  await runShapeStep(track, running);
  return { table: headAfter(table, running, track), track };
}

/** A new column's cells count where they are filled. */
async function describeEffect(step: Step, table: TableHead, before: Track, after: Track) {
  const written = columnsWritten(step);
  let changedCount = 0;
  let example: ReturnType<typeof previewChange> | undefined;
  for (const { id } of table.columns.filter(({ title }) => written.includes(title))) {
    const had = before.has(id) && (await before.cells(id)).current;
    const { current } = await after.cells(id);
    for (const row of after.rows) {
      const [was, is] = [had && row < before.rowIdCount ? valueAt(had, row) : '', valueAt(current, row)];
      if (was === is) continue;
      changedCount++;
      example ??= previewChange(was, is);
    }
  }
  const failures = (await carriedMarks(after, before)).filter(({ mark }) => mark.reason !== undefined);
  return { title: describeStep(step), changedCount, example, failureCount: failures.length };
}

export const tryingRecipe = heavyWork(
  'preview-recipe',
  async (services, question: { table: TableHead; steps: readonly Step[] }) => {
    let { table } = question;
    let track = sampleOf(await openTrack(services, table));
    const steps = [];
    for (const [place, step] of question.steps.entries()) {
      const before = track;
      ({ table, track } = await tryStep(services, table, before, step)
        .catch(refuseStepError)
        .catch(refuseAtStep(place)));
      steps.push(await describeEffect(step, table, before, track));
    }
    return {
      steps,
      columns: table.columns.map(({ title }) => title),
      rowCount: track.rows.length,
      /** Where the counts are not of the whole table. */
      sampleCount: track.isSample ? SAMPLE_ROWS : null,
    };
  },
);

/** What applying a recipe would do to the table's first rows. It writes nothing, and keeps nobody waiting. */
export const previewRecipe = defineUseCase(recipeRequestSchema, async (context, input) => {
  const { table: newest } = await authoriseWholeRecipe(context, input.tableId, 'reshape');
  const table = atVersion(newest, input.basedOn);
  const { steps, leftOut } = await readSource(context, input.source);
  // Its patterns can be slow on few values.
  return { ...(await offload(context, tryingRecipe, true, { table, steps })), leftOut };
});
