import { randomUUID } from 'node:crypto';
import { constants, fstatSync, rmSync } from 'node:fs';
import { access, type FileHandle, open, realpath, rename, stat } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { Failure } from './failure';
import { STANDARD_INPUT } from './input-bytes';
import { failToAccess } from './system-error';
import { isUrl } from './url-input';

/** Paths, by what the person knows them as: "--out". */
type NamedPaths = Record<string, string | undefined>;

/** Finds out now, rather than after the labelling, that an output cannot or must not be written. */
export async function checkOutputs(inputs: NamedPaths, outputs: NamedPaths): Promise<void> {
  const nameOf = new Map<string, string>();
  for (const [name, path] of Object.entries(inputs)) {
    if (path === undefined || isUrl(path)) continue;
    const identity = await identify(path).catch((error) => failToAccess('read', path, error));
    if (path === STANDARD_INPUT && nameOf.has(identity))
      throw new Failure('usage', 'Only one file can come from standard input.');
    nameOf.set(identity, name);
  }
  for (const [name, path] of Object.entries(outputs)) {
    if (path === undefined) continue;
    if (path === '' || path === '-' || isUrl(path))
      throw new Failure('usage', `${name} needs the name of a file.`);
    const identity = await identify(path).catch((error) => failToAccess('write', path, error));
    if (nameOf.has(identity)) {
      throw new Failure(
        'usage',
        `${name} would overwrite ${nameOf.get(identity)}, ${path}. Choose another name.`,
      );
    }
    nameOf.set(identity, name);
    await checkWritable(path).catch((error) => failToAccess('write', path, error));
  }
}

async function checkWritable(path: string): Promise<void> {
  const existing = await statIfThere(path);
  if (existing?.isDirectory() || path.endsWith(sep))
    throw new Failure('file', `Cannot write ${path}: it is a folder.`);
  // Renaming over a device or a pipe would replace it.
  if (existing && !existing.isFile())
    throw new Failure('file', `Cannot write ${path}: it is not a regular file.`);
  if (existing) await access(path, constants.W_OK);
  await access(dirname(await followLinks(path)), constants.W_OK);
}

/** The same for any two paths to one file, through links or in another letter case. */
async function identify(path: string): Promise<string> {
  const file = path === STANDARD_INPUT ? fstatSync(0, { bigint: true }) : await statIfThere(path);
  return file ? `${file.dev}:${file.ino}` : followLinks(path);
}

export async function followLinks(path: string): Promise<string> {
  return (await statIfThere(path)) ? realpath(path) : join(await realpath(dirname(path)), basename(path));
}

const statIfThere = (path: string) =>
  stat(path, { bigint: true }).catch((error) => {
    if (error.code !== 'ENOENT') throw error;
  });

export interface Output {
  readonly path: string;
  readonly chunks: Iterable<string> | AsyncIterable<Uint8Array>;
}

/** Writes each beside its place, and moves them in once all are whole. No file is ever half written. */
export async function writeOutputs(outputs: readonly Output[]): Promise<void> {
  const drafts: { path: string; draft: string; target: string }[] = [];
  const discardDrafts = () => {
    for (const { draft } of drafts) rmSync(draft, { force: true });
  };
  const discardAndDie = (signal: NodeJS.Signals) => {
    discardDrafts();
    process.kill(process.pid, signal);
  };
  process.once('SIGINT', discardAndDie).once('SIGTERM', discardAndDie);
  try {
    for (const { path, chunks } of outputs) {
      try {
        const target = await followLinks(path);
        const draft = join(dirname(target), `.emend-${randomUUID()}.tmp`);
        drafts.push({ path, draft, target });
        await writeDraft(draft, target, chunks);
      } catch (error) {
        failToAccess('write', path, error);
      }
    }
    for (const { path, draft, target } of drafts) {
      await rename(draft, target).catch((error) => failToAccess('write', path, error));
    }
  } finally {
    discardDrafts();
    process.off('SIGINT', discardAndDie).off('SIGTERM', discardAndDie);
  }
}

async function writeDraft(draft: string, target: string, chunks: Output['chunks']): Promise<void> {
  const existing = await statIfThere(target);
  const file = await open(draft, 'wx');
  try {
    // A private file stays private when it is replaced.
    if (existing) await file.chmod(Number(existing.mode) & 0o777);
    // The next chunk is made while the last is written.
    let writing: Promise<void> | undefined;
    for await (const chunk of chunks) {
      await writing;
      writing = append(file, typeof chunk === 'string' ? Buffer.from(chunk) : chunk);
      // A failure is met at the next turn.
      writing.catch(() => {});
    }
    await writing;
    await file.datasync();
  } finally {
    await file.close();
  }
}

async function append(file: FileHandle, bytes: Uint8Array): Promise<void> {
  for (let done = 0; done < bytes.length; ) done += (await file.write(bytes, done)).bytesWritten;
}
