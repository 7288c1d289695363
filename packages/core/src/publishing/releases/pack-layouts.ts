import type { PackContents, PackedStep } from '@emend/audit';
import type { StepOf } from '@emend/recipe';
import type { RecipeStep } from '../../generated/client';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import type { Services } from '../../platform/services/services';
import { atVersion, type TableHead } from '../../platform/table/head';
import { rowsLookedUp } from '../../tables/steps/look-ups';

/** A pack's number for a column. */
export const numberOf = ({ everyColumn }: TableHead, columnId: number): number =>
  everyColumn.findIndex(({ id }) => id === columnId) + 1;

/** In an order of our own, which the fingerprint can rely on. */
export function withSortedKeys<Json>(json: Json): Json {
  if (typeof json !== 'object' || json === null) return json;
  if (Array.isArray(json)) return json.map(withSortedKeys) as Json;
  const entries = Object.entries(json).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, part]) => [key, withSortedKeys(part)])) as Json;
}

/** As it was stored, and not as today's schema would read it, so that a release keeps its bytes. */
const packStep = (
  table: TableHead,
  { version, step, names, columnIds, madeIds }: RecipeStep,
): PackedStep => ({
  version,
  step: withSortedKeys(step),
  columns: columnIds.map((id, place) => ({ name: names[place], column: numberOf(table, id) })),
  makes: madeIds.map((id) => numberOf(table, id)),
});

const printStep = (table: TableHead, step: RecipeStep) =>
  `${JSON.stringify(packStep(table, step), null, 2)}\n`;

/** Every layout up to the table's version, with the steps, plans and rows that they name. */
export async function readPackLayouts(
  services: Services,
  table: TableHead,
): Promise<Pick<PackContents, 'layouts' | 'parts'>> {
  const { db } = services;
  const own = table.layouts.filter(({ version }) => version <= table.version);
  const ids = [...new Set(own.flatMap(({ script }) => script.map(({ stepId }) => stepId)))];
  const steps = await db.recipeStep.findMany({ where: { id: { in: ids } }, orderBy: { id: 'asc' } });
  const parts = new Map<string, () => Promise<Uint8Array>>();
  const add = (name: string, read: () => Promise<string | Uint8Array>) => {
    if (!parts.has(name)) parts.set(name, async () => Buffer.from(await read()));
    return name;
  };
  const stepEntries = new Map<number, string>();
  for (const step of steps) {
    const read = async () => printStep(table, step);
    stepEntries.set(step.id, add(`steps/${step.version}-${stepEntries.size + 1}.json`, read));
  }
  const refreshed = await db.stepPlan.findMany({
    where: { stepId: { in: ids }, lookedUp: { isEmpty: false } },
    select: { stepId: true, version: true },
  });
  /** A look-up that ran on a later copy of its table has an entry for that run. */
  function entryOf(stepId: number, version: number, place: number): string {
    if (!refreshed.some((run) => run.stepId === stepId && run.version === version))
      return stepEntries.get(stepId) as string;
    return add(`steps/${version}-${place + 1}-again.json`, async () => {
      const where = { stepId_version: { stepId, version } };
      const { lookedUp, step: stored } = await db.stepPlan.findUniqueOrThrow({
        where,
        include: { step: true },
      });
      const step = stored.step as StepOf<'lookUp'>;
      return printStep(table, { ...stored, step: { ...step, rows: rowsLookedUp(step, lookedUp) } });
    });
  }
  const readPlan = async (stepId: number, version: number) =>
    (await db.stepPlan.findUniqueOrThrow({ where: { stepId_version: { stepId, version } } })).plan;
  const readRows = async (version: number) => {
    const { inFileOrder } = await readPresentRows(services, atVersion(table, version));
    return `${inFileOrder.map((row) => row + 1).join('\n')}\n`;
  };
  const layouts = own.map(({ version, columns, script, rowsAt }) => ({
    version,
    columns: columns.map(({ id, header }) => ({ column: numberOf(table, id), header })),
    script: script.map(({ stepId, ranAt }, place) => ({
      step: entryOf(stepId, ranAt, place),
      plan: add(`layouts/${ranAt}-${place + 1}.plan`, () => readPlan(stepId, ranAt)),
    })),
    rows: rowsAt === null ? null : add(`layouts/${rowsAt}.rows.txt`, () => readRows(rowsAt)),
  }));
  return { layouts, parts };
}
