import { type Condition, columnsRead, MAX_STYLE_EXAMPLES, type RepairStep } from '@emend/recipe';
import { groupBy } from '@emend/table';
import type { Services } from '../../platform/services/services';
import { columnOf } from '../../platform/table/head';
import { readType } from '../../tables/formats/read-format';
import type { BoundStep } from '../../tables/steps/recipe-steps';
import { whereOf } from '../../tables/steps/where-of';
import type { FixRequest, Group } from './plan-fix';
import { rowsOf, type Scope } from './view-values';

/** Evenly spread over the commonest values and the rarest. */
const examplesOf = (groups: readonly Group[]) =>
  groups
    .filter((_, place) => place % Math.ceil(groups.length / MAX_STYLE_EXAMPLES) === 0)
    .map(({ before, after }): [string, string] => [before, after]);

/** A bulk fix as a step of the recipe, with its view as conditions and its unticked values as exceptions. */
export async function stepOfFix(
  services: Services,
  scope: Scope,
  { view, columnId, fix }: FixRequest,
  { groups, chosen }: Record<'groups' | 'chosen', readonly Group[]>,
): Promise<BoundStep<RepairStep>> {
  const { table } = scope;
  const columns = columnId === null ? table.columns : [columnOf(table, columnId)];
  // The chosen are in the order of all.
  const unticked: Group[] = [];
  for (const [place, group] of groups.entries())
    if (group !== chosen[place - unticked.length]) unticked.push(group);
  const except = Array.from(
    groupBy(unticked, (group) => group.columnId),
    ([id, own]) => ({ column: columnOf(table, id).title, values: own.map(({ before }) => before) }),
  );
  const where = await whereOf(services, table, view);
  const conditions = (...more: Condition[]) => {
    const all = [...(where ?? []), ...more];
    return all.length > 0 ? all : undefined;
  };
  const step: RepairStep =
    fix.kind === 'style'
      ? {
          kind: 'style',
          column: columns[0].title,
          type: await readType(services, table, columns[0]),
          style: fix.example,
          examples: examplesOf(chosen),
          where: conditions(...except.map((kept) => ({ ...kept, kind: 'value' as const, exclude: true }))),
        }
      : {
          kind: 'fix',
          columns: columns.map(({ title }) => title),
          fix,
          except: except.length > 0 ? except : undefined,
          where: conditions(),
        };
  const named = columnsRead(step);
  return {
    step,
    columns: table.columns.filter(({ title }) => named.includes(title)),
    rowIds: where ? undefined : rowsOf(scope),
  };
}
