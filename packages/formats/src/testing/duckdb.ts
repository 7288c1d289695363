import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll } from 'vitest';

/** A reader and a writer of Parquet that share no code with ours. */
export async function openDuckDb() {
  const folder = mkdtempSync(join(tmpdir(), 'emend-duckdb-'));
  const instance = await DuckDBInstance.create(':memory:', {
    threads: '1',
    autoinstall_known_extensions: 'false',
  });
  const connection = await instance.connect();
  afterAll(() => {
    connection.closeSync();
    instance.closeSync();
    rmSync(folder, { recursive: true });
  });
  let files = 0;
  const newPath = () => join(folder, `${files++}.parquet`);

  /** `FILE` in the query stands for the file. */
  async function query(file: Uint8Array, sql: string) {
    const path = newPath();
    writeFileSync(path, file);
    return (await connection.runAndReadAll(sql.replaceAll('FILE', `'${path}'`))).getRowsJson();
  }
  return {
    query,
    /** Every value as text, or null. */
    rows: (file: Uint8Array) => query(file, 'SELECT COLUMNS(*)::VARCHAR FROM FILE'),
    types: async (file: Uint8Array) => (await query(file, 'DESCRIBE FROM FILE')).map(([, type]) => type),
    async write(select: string): Promise<Buffer> {
      const path = newPath();
      await connection.run(`COPY (${select}) TO '${path}'`);
      return readFileSync(path);
    },
  };
}
