import { changesRows } from '@emend/recipe';
import { listed } from '@emend/text/words';
import { Refusal } from '../../platform/refusal';
import type { Transaction } from '../../platform/services/database';
import { allColumns, type ColumnHead, type TableHead } from '../../platform/table/head';
import { partsOf } from '../../platform/table/loads';
import { isReshaped } from '../../platform/table/reshaped';
import type { BoundStep } from '../../tables/steps/recipe-steps';
import { arrange, isKind, sourceIdsOf } from '../../tables/steps/sheets';
import { laidOutColumns } from '../../tables/steps/track';
import { readJobsOn, refuseNeeded, type Upheaval } from './needs';

const titlesOf = (columns: readonly ColumnHead[]) => listed(columns.map(({ title }) => title));

function upheavalOf(table: TableHead, bound: BoundStep): Upheaval {
  const before = laidOutColumns(table);
  const [after, sources] = [arrange(bound, before), sourceIdsOf(bound)];
  const ids = before.map(({ id }) => id);
  return {
    removedIds: ids.filter((id) => !after.some((column) => column.id === id)),
    rewrittenIds: ids.filter((id) => sources.has(id)),
    changesRows: changesRows(bound.step),
  };
}

/** A step writes no repair that a validator could inspect. The heirs of a protected column are protected in turn. */
function refuseProtected(table: TableHead, { step }: BoundStep, { removedIds, rewrittenIds }: Upheaval) {
  const isChanged = ({ id }: ColumnHead) =>
    isKind(step, 'joinRows', 'mergeRows') ||
    rewrittenIds.includes(id) ||
    (step.kind === 'removeColumns' && removedIds.includes(id));
  const guarded = table.columns.filter((column) => column.isProtected && isChanged(column));
  if (guarded.length === 0) return;
  throw new Refusal(
    'forbidden',
    `A validator must see every change to ${titlesOf(guarded)}, which a step does not allow. Ask an admin to lift the protection first.`,
  );
}

function refuseRevealing(table: TableHead, bound: BoundStep): void {
  if (
    isKind(bound.step, 'removeRows', 'joinRows', 'mergeRows') &&
    allColumns(table).length > table.columns.length
  )
    throw new Refusal('forbidden', 'Only someone who sees every column can remove, join or merge rows.');
  if (changesRows(bound.step)) return;
  const columnOf = (id: number) => table.columns.find((column) => column.id === id);
  for (const [id, sourceIds] of sourceIdsOf(bound)) {
    const own = columnOf(id);
    const secret = sourceIds
      .flatMap((source) => columnOf(source) ?? [])
      .filter(({ hiddenFrom }) => own && hiddenFrom.some((one) => !own.hiddenFrom.includes(one)));
    if (!own || secret.length === 0) continue;
    throw new Refusal(
      'forbidden',
      `${own.title} would give away ${titlesOf(secret)} to people from whom that is hidden. Put the result in a new column.`,
    );
  }
}

/** Refuses a step that this person may not make on the table as it is, or that would leave something unable to go on. */
export async function checkStep(db: Transaction, table: TableHead, bound: BoundStep): Promise<void> {
  if (!bound.columns.every(({ id }) => table.columns.some((column) => column.id === id)))
    throw new Refusal('conflict', 'This step needs a column that the table no longer has.');
  const upheaval = upheavalOf(table, bound);
  refuseRevealing(table, bound);
  refuseProtected(table, bound, upheaval);
  await refuseNeeded(db, table, upheaval);
}

/** Rows that did not fit the header go back into a download only while the table has its file's shape. */
async function noteSetAside(db: Transaction, table: TableHead, bound: BoundStep): Promise<string[]> {
  const before = laidOutColumns(table);
  const [ids, idsAfter] = [before, arrange(bound, before)].map((columns) => `${columns.map(({ id }) => id)}`);
  if (isReshaped(table) || (ids === idsAfter && !changesRows(bound.step))) return [];
  const version = { in: partsOf(table.loads, table.load).map((load) => load.version) };
  const count = await db.import.count({
    where: { tableId: table.id, version, NOT: { setAside: { equals: [] } } },
  });
  return count > 0
    ? ['Downloads will no longer have the rows that were set aside for having too many fields.']
    : [];
}

/** What else a step bears on, in sentences. */
export async function noteEffects(db: Transaction, table: TableHead, bound: BoundStep): Promise<string[]> {
  const { removedIds } = upheavalOf(table, bound);
  const made = arrange(bound, laidOutColumns(table)).filter(({ id }) => id < 0);
  const among = (ids: readonly number[]) => table.columns.filter(({ id }) => ids.includes(id));
  const parents = among(made.flatMap(({ heirOf }) => heirOf));
  const sources = made.length > 0 ? among([...sourceIdsOf(bound).values()].flat()) : [];
  const lost = among(removedIds).filter((column) => !parents.includes(column));
  const jobs = await readJobsOn(db, table.id);
  const jobsOn = (columns: readonly ColumnHead[]) =>
    jobs
      .filter(({ coveredIds }) => columns.some(({ id }) => coveredIds.includes(id)))
      .map(({ name }) => name);
  const say = (columns: readonly ColumnHead[], words: (titles: string) => string) =>
    columns.length > 0 ? [words(titlesOf(columns))] : [];
  return [
    ...say(
      sources.filter(({ hiddenFrom }) => hiddenFrom.length > 0),
      (titles) => `What this adds will be hidden from everyone who cannot see ${titles}.`,
    ),
    ...say(
      parents.filter(({ isProtected }) => isProtected),
      (titles) => `What this adds will be protected, like ${titles}.`,
    ),
    ...say(
      among(removedIds).filter(({ isKey }) => isKey),
      (titles) => `The rows of later files are still matched by ${titles}.`,
    ),
    ...jobsOn(parents).map((name) => `The job “${name}” will also cover what this adds.`),
    ...jobsOn(lost).map((name) => `The job “${name}” will go on without what this removes.`),
    ...(await noteSetAside(db, table, bound)),
    ...(bound.rowIds
      ? ['It is tied to these rows, so it will leave later rows alone and be left out of an exported recipe.']
      : []),
  ];
}
