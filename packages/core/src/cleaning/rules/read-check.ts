import {
  checkRule,
  columnsOf,
  judgedColumns,
  type Rule,
  type RuleCheck,
  RuleError,
  type RuleSource,
} from '@emend/rules';
import { valueAt } from '@emend/table';
import { preview } from '../../plain-words';
import { Refusal } from '../../platform/refusal';
import { areLarge, heavyWork, offload } from '../../platform/runs/heavy-work';
import type { Services } from '../../platform/services/services';
import { columnOf, type TableHead } from '../../platform/table/head';
import { readRuleSource } from './rule-source';
import { placeOf } from './visible-rules';

/** A table, among those of its dataset. */
export interface RulePlace {
  readonly table: TableHead;
  readonly tables: readonly TableHead[];
}

/** A check keeps a few masks and group numbers, and may outlive the columns that it read. */
const BYTES_PER_CELL = 16;
const BYTES_PER_RESULT = 1000;
/** Ranking words each reason, so it stops here, and later rows follow in their own order. */
const RANKED_ROWS = 5000;

/** A pattern's work goes by the length of the values, however few they are. */
export const isHeavy = (tables: readonly TableHead[], definition: Rule) =>
  definition.kind === 'pattern' ||
  areLarge([...new Set(columnsOf(definition).map((id) => placeOf(tables, id).table))]);

export function keyOf({ table, tables }: RulePlace, definition: Rule): string {
  const versions = columnsOf(definition).map((id) => placeOf(tables, id).table.version);
  return `${table.id}/${versions}/${JSON.stringify(definition)}`;
}

/** The rule's check, or why it cannot run. */
export function tryCheck(definition: Rule, source: RuleSource): RuleCheck | RuleError {
  try {
    return checkRule(definition, source);
  } catch (error) {
    if (error instanceof RuleError) return error;
    throw error;
  }
}

/** Of the present values. */
export function readCheck(services: Services, place: RulePlace, definition: Rule) {
  return services.cache.load<RuleCheck | RuleError>(`rule-check/${keyOf(place, definition)}`, async () => {
    const source = await readRuleSource(services, place, [definition]);
    const bytes = BYTES_PER_CELL * source.rowCount * columnsOf(definition).length;
    return { value: tryCheck(definition, source), bytes };
  });
}

/** A rule that cannot run has an error and no counts, so that nothing can take it for a pass. */
function outcomeOf(check: RuleCheck | RuleError) {
  if (check instanceof RuleError) return { error: check.message, counts: null };
  const { checkedRows, violatingRows, violatingCells } = check;
  return { error: null, counts: { checkedRows, violatingRows, violatingCells } };
}

type Question = RulePlace & { readonly definition: Rule };

export const checking = heavyWork('check-rule', async (services, { definition, ...place }: Question) => {
  const check = await readCheck(services, place, definition);
  return { outcome: outcomeOf(check), rows: check instanceof RuleError ? [] : [...check.cells.values()] };
});

/** The outcome, and for each column that the rule judges, the rows that break it. */
export function readResult(services: Services, { table, tables }: RulePlace, definition: Rule) {
  return services.cache.load(`rule-result/${keyOf({ table, tables }, definition)}`, async () => {
    const value = await offload(services, checking, isHeavy(tables, definition), {
      table,
      tables,
      definition,
    });
    return { value, bytes: value.rows.reduce((sum, { byteLength }) => sum + byteLength, BYTES_PER_RESULT) };
  });
}

export const readOutcome = async (services: Services, place: RulePlace, definition: Rule) =>
  (await readResult(services, place, definition)).outcome;

/** Refuses a rule on columns that are not the table's. A look-up's other columns may be any table's. */
export function checkColumns({ table, tables }: RulePlace, definition: Rule): void {
  for (const id of [...judgedColumns(definition), ...definition.where.map(({ column }) => column)]) {
    columnOf(table, id);
  }
  for (const id of columnsOf(definition)) placeOf(tables, id);
}

export async function checkRunnable(services: Services, place: RulePlace, definition: Rule): Promise<void> {
  checkColumns(place, definition);
  const { error } = await readOutcome(services, place, definition);
  if (error) throw new Refusal('invalid', error);
}

/** The likeliest to be wrong first: for a dependency, the odd row before those that outvote it. */
function rankRows({ cells, explain }: RuleCheck, rowCount: number): Uint32Array {
  const isViolating = new Uint8Array(rowCount);
  for (const rows of cells.values()) for (const row of rows) isViolating[row] = 1;
  const rows = new Uint32Array(rowCount).map((_, row) => row).filter((row) => isViolating[row]);
  const ranked = Array.from(rows.subarray(0, RANKED_ROWS), (row) => ({
    row,
    suspicion: Math.max(...[...cells.keys()].map((column) => explain(row, column)?.confidence ?? 0)),
  })).sort((a, b) => b.suspicion - a.suspicion);
  rows.set(ranked.map(({ row }) => row));
  return rows;
}

type Page = { offset: number; limit: number };

async function listViolations(services: Services, { definition, offset, limit, ...place }: Question & Page) {
  const columns = judgedColumns(definition).map((id) => ({ id, title: columnOf(place.table, id).title }));
  const check = await readCheck(services, place, definition);
  const outcome = outcomeOf(check);
  if (check instanceof RuleError) return { ...outcome, columns, rows: [] };
  const ranked = await services.cache.load(`rule-rows/${keyOf(place, definition)}`, async () => {
    const value = rankRows(check, place.table.rowIdCount);
    return { value, bytes: value.byteLength };
  });
  const source = await readRuleSource(services, place, [definition]);
  const rows = Array.from(ranked.subarray(offset, offset + limit), (row) => {
    const cells = columns.map(({ id }) => ({
      id,
      column: source.column(id),
      violation: check.explain(row, id),
    }));
    const [worst] = cells
      .flatMap(({ violation }) => violation ?? [])
      .sort((a, b) => b.confidence - a.confidence);
    return {
      row,
      reason: worst.reason,
      cells: cells.map(({ id, column, violation }) => ({
        columnId: id,
        value: column ? preview(valueAt(column, row)) : '',
        /** No cell of the row is likelier to be the wrong one. */
        isSuspect: violation?.confidence === worst.confidence,
      })),
    };
  });
  return { ...outcome, columns, rows };
}

export const listingViolations = heavyWork('list-violations', listViolations);

/** The outcome, and a page of the rows that break the rule, each with the cells that it judges. */
export const readViolations = (
  services: Services,
  { table, tables }: RulePlace,
  definition: Rule,
  page: Page,
) =>
  offload(services, listingViolations, isHeavy(tables, definition), {
    table,
    tables,
    definition,
    ...page,
  });
