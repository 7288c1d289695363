import { quote } from '@emend/text';
import { checkColumnCount } from './limits';
import type { Condition, Step } from './schema';
import { findColumns, type Named, titlesOf } from './sheet';
import { StepError } from './step-error';
import { kindOf } from './steps';

export const whereOf = (step: Step): Condition[] => ('where' in step && step.where) || [];

/** The same step, on columns that have other titles now. The names that it gives stay. */
export function mapColumns<Own extends Step>(step: Own, rename: (title: string) => string): Own {
  const own = kindOf(step).mapColumns(step, rename);
  const where = whereOf(step).map((condition) =>
    condition.kind === 'search'
      ? { ...condition, columns: condition.columns.map(rename) }
      : { ...condition, column: rename(condition.column) },
  );
  return { ...step, ...own, ...(where.length > 0 && { where }) };
}

const distinct = (titles: readonly string[]) => [...new Set(titles)];

/** The columns that must be there. If all the `titles` are given, also those that it reads without naming them. */
export function columnsRead(step: Step, titles: readonly string[] = []): string[] {
  const named: string[] = [];
  mapColumns(step, (title) => {
    named.push(title);
    return title;
  });
  return distinct([...named, ...(kindOf(step).readsAll?.(step) ? titles : [])]);
}

/** The columns that it makes or gives new values. Moving, copying or merging whole rows writes none. */
export function columnsWritten(step: Step): string[] {
  const { rewrites = [], adds = [] } = kindOf(step).change(step);
  return [...rewrites, ...adds];
}

/** For each column written, the columns before the step that its values come from, or are chosen by. */
export function sourcesOf(step: Step): Map<string, string[]> {
  const choosers = whereOf(step).flatMap((test) => (test.kind === 'search' ? test.columns : test.column));
  const sources = (written: string) => kindOf(step).sources?.(step, written) ?? columnsRead(step);
  return new Map(columnsWritten(step).map((title) => [title, distinct([...sources(title), ...choosers])]));
}

export const changesRows = (step: Step): boolean => kindOf(step).planRows !== undefined;

/** The columns as the step leaves them. One that stays is the same object, unless it is renamed. `create` makes a new one. */
export function columnsAfter<Own extends Named>(
  step: Step,
  columns: readonly Own[],
  create: (name: string) => Own,
): Own[];
export function columnsAfter<Own extends Named>(step: Step, columns: readonly Own[]): (Own | Named)[];
export function columnsAfter(
  step: Step,
  columns: readonly Named[],
  create = (name: string) => ({ name }),
): Named[] {
  const find = (titles: readonly string[] = []) => findColumns(columns, titles);
  find(columnsRead(step));
  const { adds = [], renames, ...change } = kindOf(step).change(step);
  const [removed, leading, [renamed]] = [
    find(change.removes),
    find(change.leads),
    find(renames?.slice(0, 1)),
  ];
  for (const titles of [change.rewrites, change.leads]) {
    const repeated = titles?.find((title, at) => titles.indexOf(title) < at);
    if (repeated !== undefined) throw new StepError(`The column ${quote(repeated)} is named twice.`);
  }

  const stays = (column: Named) => !removed.includes(column);
  const taken = new Set(
    titlesOf(columns).flatMap((title, at) =>
      stays(columns[at]) && columns[at] !== renamed ? [title, columns[at].name] : [],
    ),
  );
  for (const name of renames ? [renames[1]] : adds) {
    if (taken.has(name)) throw new StepError(`There is already a column ${quote(name)}.`);
    taken.add(name);
  }
  checkColumnCount(columns.length, columns.filter(stays).length + adds.length);

  const anchors = find(change.after).map((column) => columns.indexOf(column));
  const place = anchors.length > 0 ? Math.max(...anchors) + 1 : columns.length;
  const arranged = [...columns.slice(0, place), ...adds.map((name) => create(name)), ...columns.slice(place)];
  return [...leading, ...arranged.filter((column) => stays(column) && !leading.includes(column))].map(
    (column) => (renames && column === renamed ? { ...column, name: renames[1] } : column),
  );
}
