import { pipeline } from 'node:stream/promises';
import { Failure } from './failure';
import type { ReadingFlags } from './inputs';
import { readToConvert, settingsOf } from './inputs';
import { type FormatFlags, writingOptions } from './output-format';
import { checkOutputs, writeOutputs } from './outputs';
import { failToAccess } from './system-error';

/** `emend convert`. It changes no cell, and a file that is refused prints nothing. */
export async function convert(file: string, flags: ReadingFlags & FormatFlags): Promise<void> {
  const { out } = flags;
  const writing = writingOptions(flags);
  const { format } = writing;
  if (out === undefined && process.stdout.isTTY && (format === 'xlsx' || format === 'parquet')) {
    throw new Failure('usage', `A terminal cannot show ${format}. Name a file with --out.`);
  }
  await checkOutputs({ 'the file to convert': file }, { '--out': out });
  const write = await readToConvert(file, settingsOf(flags), writing);
  const chunks = await write();
  if (out !== undefined) return writeOutputs([{ path: out, chunks }]);
  await pipeline(chunks, process.stdout).catch((error) => {
    // A reader such as `head` has had all that it wants.
    if (error.code !== 'EPIPE') failToAccess('write', 'the output', error);
  });
}
