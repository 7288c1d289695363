import { Readable } from 'node:stream';
import { type Selection, storeUpload, useCases } from '@emend/core';
import { LIMITS, writeCsv } from '@emend/formats';
import { generateCustomers, generateSample } from '@emend/sample';
import { type Table, valueAt } from '@emend/table';
import type { Person } from './people';
import { settle } from './settle';

type Generated = Record<'dirty' | 'clean', Table>;

export interface Cell {
  readonly tableId: string;
  readonly columnId: number;
  readonly row: number;
  readonly imported: string;
  /** What it should hold, which is how the invented people come to know. */
  readonly truth: string;
}

/** An imported table, whose columns go by their titles. */
export class DemoTable {
  constructor(
    readonly id: string,
    private readonly columnIds: readonly number[],
    private readonly generated: Generated,
  ) {}

  columnId(title: string): number {
    const position = this.generated.dirty.header.indexOf(title);
    if (position < 0) throw new Error(`The table has no column called ${title}`);
    return this.columnIds[position];
  }

  /** All rows of these columns, or those that have the values given. */
  select(titles = this.generated.dirty.header, where: Record<string, string> = {}): Selection {
    return {
      tableId: this.id,
      columnIds: titles.map((title) => this.columnId(title)),
      filter: Object.entries(where).map(([title, value]) => ({
        column: this.columnId(title),
        operator: 'is',
        value,
      })),
    };
  }

  cell(columnId: number, row: number): Cell {
    const { dirty, clean } = this.generated;
    const [imported, truth] = [dirty, clean].map(({ columns }) =>
      valueAt(columns[this.columnIds.indexOf(columnId)], row),
    );
    return { tableId: this.id, columnId, row, imported, truth };
  }

  column(title: string): Cell[] {
    return Array.from({ length: this.generated.dirty.rowCount }, (_, row) =>
      this.cell(this.columnId(title), row),
    );
  }

  errors(title: string): Cell[] {
    return this.column(title).filter(({ imported, truth }) => imported !== truth);
  }
}

async function importTable(admin: Person, name: string, generated: Generated, into?: string) {
  const { uploadId } = await storeUpload(admin, {
    name: `${name.toLowerCase()}.csv`,
    bytes: Readable.from(writeCsv(generated.dirty), { objectMode: false }),
    maxBytes: LIMITS.bytes,
  });
  const { runId } = await useCases.startImport(admin, { uploadId, name, settings: {}, datasetId: into });
  await settle(admin);
  const { tableId } = await useCases.getRun(admin, { runId });
  const { id, columns, dataset } = await useCases.getTable(admin, { tableId: tableId as string });
  return {
    datasetId: dataset.id,
    table: new DemoTable(
      id,
      columns.map(({ id }) => id),
      generated,
    ),
  };
}

export type Dataset = Awaited<ReturnType<typeof importTables>>;

export async function importTables(admin: Person) {
  const { datasetId, table: orders } = await importTable(admin, 'Orders', generateSample());
  const { table: customers } = await importTable(admin, 'Customers', generateCustomers(), datasetId);
  await useCases.renameDataset(admin, { datasetId, name: 'Office supplies (demo)' });
  return { datasetId, orders, customers };
}
