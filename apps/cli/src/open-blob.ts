import { openAsBlob } from 'node:fs';
import { open } from 'node:fs/promises';
import { Failure } from './failure';
import { failToAccess } from './system-error';

/** A ZIP, to be read in any order without being held in memory. */
export async function openBlob(path: string): Promise<Blob> {
  // `openAsBlob` does not say why it fails.
  const file = await open(path).catch((error) => failToAccess('read', path, error));
  const stats = await file.stat().finally(() => file.close());
  if (!stats.isFile()) {
    throw new Failure(
      'file',
      `Cannot read ${path}: it is ${stats.isDirectory() ? 'a folder' : 'not a file'}. Give the ZIP itself.`,
    );
  }
  return openAsBlob(path);
}
