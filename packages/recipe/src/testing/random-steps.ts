import type { Random } from '@emend/table';
import { columnsAfter } from '../columns';
import { MERGE_RULES, type Step, stepSchema } from '../schema';
import { titlesOf } from '../sheet';
import { StepError } from '../step-error';

const VALUES = [
  '',
  '',
  ' ',
  'a',
  'a',
  'b',
  'A b',
  'a;b',
  'b; a;',
  ';',
  '1',
  '0.1',
  '-2.25',
  '10',
  'é;😀',
  'x,"y"\nz',
];

const below = (random: Random, count: number) => Math.floor(random() * count);
const oneOf = <Item>(random: Random, items: readonly Item[]) => items[below(random, items.length)];

/** Few values, so that rows repeat and match. */
export function randomRows(random: Random, width: number, count: number): string[][] {
  const pools = Array.from({ length: width }, () =>
    Array.from({ length: 2 + below(random, 4) }, () => oneOf(random, VALUES)),
  );
  return Array.from({ length: count }, () => pools.map((pool) => oneOf(random, pool)));
}

/** A step of any kind, or of one of `kinds`, that can run on columns with this header. */
export function randomStep(random: Random, header: readonly string[], kinds?: readonly Step['kind'][]): Step {
  const columns = header.map((name) => ({ name }));
  const pick = <const Item>(...items: Item[]) => oneOf(random, items);
  const column = () => oneOf(random, titlesOf(columns));
  const some = () => [...new Set([column(), column()])];
  const value = () => oneOf(random, VALUES);
  const name = () => `n${below(random, 1000)}`;
  const exclude = () => pick(true, false);
  const condition = () =>
    pick(
      { kind: 'value', column: column(), values: [value(), value()], exclude: exclude() },
      { kind: 'shape', column: column(), values: ['a', '9'], exclude: exclude() },
      { kind: 'blank', column: column(), exclude: exclude() },
      { kind: 'range', column: column(), scale: 'number', from: '0', to: '5', exclude: exclude() },
      { kind: 'value', column: column(), values: ['a', 'b'], separator: ';', exclude: exclude() },
      { kind: 'search', columns: some(), text: pick('a', 'B', ';') },
    );
  const where = pick(undefined, undefined, [condition()], [condition(), condition()]);
  const by = pick(
    { kind: 'separator', separator: pick(';', ' ') },
    { kind: 'pattern', pattern: pick('[; ]+', '(\\w);(\\w)') },
  );
  const keep = () => oneOf(random, MERGE_RULES);
  const steps: Record<Step['kind'], object> = {
    rename: { column: column(), to: name() },
    reorder: { columns: some() },
    removeColumns: { columns: [column()] },
    duplicate: { column: column(), into: name(), where },
    split: { column: column(), by, into: [name(), name()], keepsSource: exclude(), where },
    merge: {
      columns: some(),
      separator: '+',
      into: name(),
      keepsSource: where !== undefined || exclude(),
      where,
    },
    convert: { column: column(), type: 'number', style: '1,234.50', into: pick(undefined, name()), where },
    fillDown: { columns: some(), where },
    lookUp: {
      keys: [column()],
      into: [name()],
      table: 'Other',
      rows: Array.from({ length: 6 }, () => [value(), value()]),
      where,
    },
    formula: {
      formula: pick(`[${column()}] & "!" & [${column()}]`, `[${column()}] * 2`),
      column: column(),
      into: pick(undefined, name()),
      where,
    },
    removeRows: { where: [condition(), condition()] },
    addRow: { cells: some().map((column) => ({ column, value: value() })) },
    splitRows: { column: column(), separator: ';', where },
    joinRows: { column: column(), separator: ';', keys: pick(undefined, [column()]), where },
    mergeRows: { keys: some(), otherwise: keep(), rules: [{ column: column(), keep: keep() }], where },
    fix: {
      columns: some(),
      fix: pick({ kind: 'case', to: 'upper' }, { kind: 'identical', from: value(), to: value() }),
      where,
    },
    style: { column: column(), type: 'number', style: '1,234.50', where },
    map: { column: column(), pairs: [[value(), value()]], where },
  };
  const kind = oneOf(random, kinds ?? (Object.keys(steps) as Step['kind'][]));
  const step = stepSchema.parse(JSON.parse(JSON.stringify({ kind, ...steps[kind] })));
  try {
    columnsAfter(step, columns);
    return step;
  } catch (error) {
    if (error instanceof StepError) return randomStep(random, header, kinds);
    throw error;
  }
}

export function randomSteps(
  random: Random,
  header: readonly string[],
  count: number,
  kinds?: readonly Step['kind'][],
): Step[] {
  let columns = header.map((name) => ({ name }));
  return Array.from({ length: count }, () => {
    const step = randomStep(
      random,
      columns.map(({ name }) => name),
      kinds,
    );
    columns = columnsAfter(step, columns);
    return step;
  });
}
