import { existsSync, writeFileSync } from 'node:fs';
import { format, parse } from 'node:path';
import { writeCsv } from '@emend/formats/lean';
import { columnTitle, type LabelledRow, rowAt, type Table, tableFromRows } from '@emend/table';
import { columnsCalled } from '../column-names';
import { counted, tell } from '../printable';
import { clearProgress } from '../progress-line';
import { MARKS, ROW_NUMBER_NAMES } from './layout';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The text of a file that `readLabelFile` reads as these labels. */
export function labelFileText(table: Table, labels: readonly LabelledRow[]): string {
  const { header } = table;
  const numbers = ROW_NUMBER_NAMES.find((name) => columnsCalled(header, name).length === 0) ?? 'labelled row';
  const rows = labels.map(({ row, cells }) => [
    String(row + 1),
    ...rowAt(table, row).map((value, column) => {
      const cell = cells[column];
      if (cell.kind === 'corrected') return cell.value;
      return cell.kind === 'wrong' || cell.kind === 'unsure' ? MARKS[cell.kind] : value;
    }),
  ]);
  const titles = header.map((_, column) => columnTitle(header, column));
  return [...writeCsv(tableFromRows([numbers, ...titles], rows))].join('');
}

/** Labels are a person's work. If the process ends before `release`, they go to a new label file beside the output. */
export class LabelRescue {
  private labels: readonly LabelledRow[] = [];

  /** `budget` is the --labels that would carry the run on. */
  constructor(
    private readonly table: Table,
    private readonly out: string,
    private readonly budget: number,
  ) {}

  hold(labels: readonly LabelledRow[]): void {
    if (this.labels.length === 0) {
      process.on('exit', this.save);
      for (const signal of SIGNALS) process.on(signal, this.saveAndDie);
    }
    this.labels = labels;
  }

  release(): void {
    process.off('exit', this.save);
    for (const signal of SIGNALS) process.off(signal, this.saveAndDie);
  }

  private readonly save = () => {
    this.release();
    const path = freeName(this.out);
    let outcome = `Kept ${counted(this.labels.length, 'labelled row')}. To go on, add --label-file ${path} --labels ${this.budget}`;
    try {
      writeFileSync(path, labelFileText(this.table, this.labels), { flag: 'wx', mode: 0o600 });
    } catch (error) {
      outcome = `The labels could not be kept: ${(error as Error).message}`;
    }
    clearProgress();
    tell(outcome);
  };

  private readonly saveAndDie = (signal: NodeJS.Signals) => {
    this.save();
    process.kill(process.pid, signal);
  };
}

function freeName(out: string): string {
  const { dir, name } = parse(out);
  for (let copy = 1; ; copy++) {
    const path = format({ dir, base: `${name}.labels${copy > 1 ? `-${copy}` : ''}.csv` });
    if (!existsSync(path)) return path;
  }
}
