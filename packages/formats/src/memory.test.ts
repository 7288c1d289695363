import { afterEach, expect, test, vi } from 'vitest';
import { wholeFile } from './byte-source';
import { lackOfRoomToMatch } from './memory';
import { inChunks, manyRows, read, sample } from './testing/files';

const [MB, GB] = [2 ** 20, 2 ** 30];
const file = `id,name\n${manyRows.repeat(12)}`;

afterEach(() => void vi.restoreAllMocks());

/** A container of a gigabyte, in which the process grows by `step` each time that it looks. */
function growingBy(step: number, from = 0) {
  let size = from - step;
  vi.spyOn(process, 'constrainedMemory').mockReturnValue(GB);
  return vi.spyOn(process.memoryUsage, 'rss').mockImplementation(() => {
    size += step;
    return size;
  });
}

test('a file that is using up the memory is refused early, with what all of it would need', async () => {
  const looks = growingBy(256 * MB);
  const needed = ((file.length / 2 ** 21) * 256 * MB + 64 * MB) / GB;
  await expect(read(file, { size: file.length })).rejects.toThrow(
    `needs about ${needed.toFixed(1)} GB of memory, and there is 1 GB here`,
  );
  expect(looks).toHaveBeenCalledTimes(5);
});

test('one that fits is read, and so is one that takes little from a process that is nearly full', async () => {
  growingBy(32 * MB);
  await read(file);
  growingBy(MB, GB - 32 * MB);
  expect((await read(file)).table.rowCount).toBe(720_000);
});

test('a file that must be held whole is refused by its size', async () => {
  growingBy(0);
  await expect(read(sample('gzip.parquet'), { size: 2 * GB })).rejects.toThrow('needs about 2.1 GB');
});

test.each([0, 3, 10, 12])('a file of 10 bytes comes whole, if it was said to have %i', async (size) => {
  expect(`${await wholeFile(inChunks('0123456789', 2), size)}`).toBe('0123456789');
});

test('a search for duplicates is refused past its limit, or past the memory, with what it would need', () => {
  vi.spyOn(process, 'constrainedMemory').mockReturnValue(GB);
  expect(lackOfRoomToMatch(2_400_000)).toBeUndefined();
  expect(lackOfRoomToMatch(24_000_000)).toMatch(/needs about 3(\.\d)? GB of memory/);
  expect(lackOfRoomToMatch(120_000_000)).toMatch(/at most 25,000,000 cells.* about 1\d(\.\d)? GB/);
});
