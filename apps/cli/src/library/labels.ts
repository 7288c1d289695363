import { type CellLabel, type LabelledRow, labelFor, type Table, valueAt } from '@emend/table';
import { checkCell } from './rows';
import type { Label } from './types.js';

/** A caller's label as the engine takes it. `place` is where the caller gave it. */
export function toLabelled(table: Table, label: Label, place: string): LabelledRow {
  const { row, corrections = {}, wrong = [], unsure = [] } = label;
  const said = new Map<number, CellLabel>();
  function say(name: string, labelOf: (value: string) => CellLabel) {
    const column = table.header.indexOf(name);
    if (column < 0)
      throw new RangeError(`${place} names the column ${JSON.stringify(name)}, which the rows lack.`);
    if (said.has(column)) throw new RangeError(`${place} names the column ${JSON.stringify(name)} twice.`);
    said.set(column, labelOf(valueAt(table.columns[column], row)));
  }
  for (const [name, right] of Object.entries(corrections)) {
    say(name, (value) => labelFor(value, checkCell(right, `${place}.corrections`, name)));
  }
  for (const name of wrong) say(name, () => ({ kind: 'wrong' }));
  for (const name of unsure) say(name, () => ({ kind: 'unsure' }));
  return { row, cells: table.header.map((_, column) => said.get(column) ?? { kind: 'right' }) };
}

export function readLabels(table: Table, labels: readonly Label[]): LabelledRow[] {
  const seen = new Set<number>();
  return labels.map((label, index) => {
    const [{ row }, place] = [label, `options.labels[${index}]`];
    if (row >= table.rowCount) throw new RangeError(`${place} labels rows[${row}], which does not exist.`);
    if (seen.has(row)) throw new RangeError(`${place} labels rows[${row}] a second time.`);
    seen.add(row);
    return toLabelled(table, label, place);
  });
}

export function fromLabelled(header: readonly string[], { row, cells }: LabelledRow): Label {
  const columnsThatAre = (kind: CellLabel['kind']) =>
    header.filter((_, column) => cells[column].kind === kind);
  const corrections = cells.flatMap((cell, column) =>
    cell.kind === 'corrected' ? [[header[column], cell.value]] : [],
  );
  return {
    row,
    corrections: Object.fromEntries(corrections),
    wrong: columnsThatAre('wrong'),
    unsure: columnsThatAre('unsure'),
  };
}
