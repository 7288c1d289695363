import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { lackOfMemoryToClean } from '@emend/formats/lean';
import { expect, onTestFinished, test, vi } from 'vitest';
import { refuseFullDisk } from './room';

const MB = 2 ** 20;
const column = { values: ['a'], codes: new Uint32Array(MB) };
const table = { header: Array(40).fill('A'), columns: Array(40).fill(column), rowCount: MB };

test('a table is refused only if it cannot be cleaned in the memory that there is', () => {
  const memory = vi.spyOn(process, 'constrainedMemory').mockReturnValue(400 * MB);
  onTestFinished(() => memory.mockRestore());
  expect(lackOfMemoryToClean(table)).toBeUndefined();
  memory.mockReturnValue(300 * MB);
  expect(lackOfMemoryToClean(table)).toContain('needs about 784 MB of memory, and there is 300 MB here');
});

test('an output is refused only if its disk cannot hold it', async () => {
  const path = join(tmpdir(), 'cleaned.csv');
  const endless = { ...table, rowCount: 2 ** 50 };
  await refuseFullDisk(path, table, 'csv');
  await refuseFullDisk(path, endless, 'parquet');
  await expect(refuseFullDisk(path, endless, 'csv')).rejects.toThrow(
    /needs at least 41943040 GB, and its disk has .*B free/,
  );
});
