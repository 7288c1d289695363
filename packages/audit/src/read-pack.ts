import { z } from 'zod';
import {
  type Action,
  actionSchema,
  ENTRY,
  entriesOfLayout,
  FORMAT,
  FORMAT_VERSION,
  LAYOUTS,
  type Layout,
  layoutSchema,
  type Manifest,
  manifestSchema,
  originalEntry,
  rowsEntry,
} from './format';
import { Mismatch, quote } from './mismatch';
import { sha256 } from './write-pack';
import type { Archive } from './zip';

/** Of a line, the manifest and the list of hashes. Emend writes none nearly as long. */
const MAX_TEXT_LENGTH = 2 ** 25;

/** Of a step or its plan. */
const MAX_WHOLE_BYTES = 2 ** 28;

const missing = (name: string) => new Mismatch(`${name} is missing from the pack.`);

export function bytesOf(archive: Archive, name: string): AsyncIterable<Uint8Array> {
  const read = archive.get(name);
  if (!read) throw missing(name);
  return read();
}

export async function wholeEntry(
  archive: Archive,
  name: string,
  maxBytes = MAX_WHOLE_BYTES,
): Promise<Buffer> {
  const chunks = [];
  let length = 0;
  for await (const chunk of bytesOf(archive, name)) {
    length += chunk.length;
    if (length > maxBytes) throw new Mismatch(`${name} is too long to be Emend’s.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** In batches, and each with its line break. */
export async function* linesOf(archive: Archive, name: string): AsyncGenerator<string[]> {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  let rest = '';
  for await (const chunk of bytesOf(archive, name)) {
    const [first, ...others] = decoder.decode(chunk, { stream: true }).split('\n');
    const lines = [rest + first, ...others];
    rest = lines.pop() as string;
    if (rest.length > MAX_TEXT_LENGTH)
      throw new Mismatch(`${name} has a line that is too long to be Emend’s.`);
    yield lines.map((line) => `${line}\n`);
  }
  rest += decoder.decode();
  if (rest !== '') yield [rest];
}

const textOf = async (archive: Archive, name: string) =>
  `${await wholeEntry(archive, name, MAX_TEXT_LENGTH)}`;

export function parseJson<Schema extends z.ZodType>(
  schema: Schema,
  text: string,
  where: string,
): z.output<Schema> {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new Mismatch(`${where} is not JSON.`);
  }
  const { data, error } = schema.safeParse(json);
  if (!error) return data as z.output<Schema>;
  const [{ path, message }] = error.issues;
  throw new Mismatch(
    `${where} is not in the pack’s format: ${[path.join('.'), message].filter(Boolean).join(': ')}.`,
  );
}

async function readHashes(archive: Archive): Promise<Map<string, string>> {
  const hashes = new Map<string, string>();
  for (const [place, line] of (await textOf(archive, ENTRY.hashes))
    .replace(/\n$/, '')
    .split('\n')
    .entries()) {
    const [, hash, name] = /^([0-9a-f]{64}) {2}(.+)$/.exec(line) ?? [];
    if (!name || hashes.has(name)) {
      throw new Mismatch(`${ENTRY.hashes}, line ${place + 1} is not a hash and a new name.`);
    }
    hashes.set(name, hash);
  }
  return hashes;
}

async function readLayouts(archive: Archive): Promise<Layout[]> {
  const layouts: Layout[] = [];
  for await (const lines of linesOf(archive, LAYOUTS))
    for (const line of lines)
      layouts.push(parseJson(layoutSchema, line, `${LAYOUTS}, line ${layouts.length + 1}`));
  return layouts;
}

/** Checks that the pack is in a known format, has just the entries that it should, and that each has its hash. */
export async function checkEntries(archive: Archive) {
  const text = await textOf(archive, ENTRY.manifest);
  const kind = z.object({ format: z.literal(FORMAT), formatVersion: z.int() });
  const { formatVersion } = parseJson(kind, text, ENTRY.manifest);
  if (formatVersion > FORMAT_VERSION) {
    throw new Mismatch(
      `The pack is in format ${formatVersion}, and this Emend reads up to format ${FORMAT_VERSION}. Use a newer Emend.`,
    );
  }
  const hashes = await readHashes(archive);
  for (const [name, hash] of hashes) {
    if ((await sha256(bytesOf(archive, name))) !== hash) {
      throw new Mismatch(`${name} does not have the SHA-256 that ${ENTRY.hashes} gives for it.`);
    }
  }
  const manifest = parseJson(manifestSchema, text, ENTRY.manifest);
  const layouts = formatVersion >= 3 && archive.has(LAYOUTS) ? await readLayouts(archive) : [];
  const names = new Set([
    ...Object.values(ENTRY),
    ...manifest.originals.flatMap((original) => [originalEntry(original), rowsEntry(original)]),
    ...layouts.flatMap((layout) => [LAYOUTS, ...entriesOfLayout(layout)]),
  ]);
  for (const name of names) {
    if (!archive.has(name)) throw missing(name);
    if (name !== ENTRY.hashes && !hashes.has(name))
      throw new Mismatch(`${ENTRY.hashes} has no hash for ${name}.`);
  }
  const extra = [...archive.keys()].find((name) => !names.has(name));
  if (extra !== undefined) throw new Mismatch(`${quote(extra)} does not belong in the pack.`);
  return { manifest, layouts, hashes, fingerprint: await sha256(bytesOf(archive, ENTRY.hashes)) };
}

/** Why an action cannot come after these, if it cannot. */
function objectionTo(
  { version, kind, undoes, dropsColumns }: Action,
  earlier: readonly Action[],
  undone: ReadonlySet<number>,
) {
  if (version !== earlier.length + 1)
    return `is version ${version}, where version ${earlier.length + 1} should be`;
  if ((kind === 'undo') !== (undoes !== null)) return 'must name a version if it is an undo, and only then';
  const target = undoes === null ? undefined : earlier[undoes - 1];
  const isRedo = target?.undoes && earlier[target.undoes - 1].undoes;
  if (undoes !== null && (undoes === 1 || !target || isRedo || undone.has(undoes)))
    return `cannot undo version ${undoes}`;
  if (dropsColumns && target?.kind !== 'import') return 'cannot take columns away, as it undoes no load';
}

/** Each step has a layout, as has each load after one, and otherwise only an undo may. */
function checkLayouts(actions: readonly Action[], layouts: readonly Layout[]): void {
  let count = 0;
  for (const { version, kind, undoes } of actions) {
    const about = undoes ? actions[(actions[undoes - 1].undoes ?? undoes) - 1].kind : kind;
    const has = layouts[count]?.version === version;
    if (!has && (about === 'step' || (kind === 'import' && count > 0)))
      throw new Mismatch(`${LAYOUTS} has no layout for version ${version}.`);
    if (has && (about === 'step' || about === 'import')) count++;
  }
  if (count < layouts.length)
    throw new Mismatch(`${LAYOUTS}, line ${count + 1} is out of order, or not of a step or a load.`);
}

export async function readHistory(
  archive: Archive,
  { release, originals }: Manifest,
  layouts: readonly Layout[],
) {
  const actions: z.output<typeof actionSchema>[] = [];
  const undone = new Set<number>();
  for await (const lines of linesOf(archive, ENTRY.history)) {
    for (const line of lines) {
      const where = `${ENTRY.history}, line ${actions.length + 1}`;
      const action = parseJson(actionSchema, line, where);
      const objection = objectionTo(action, actions, undone);
      if (objection) throw new Mismatch(`${where} ${objection}.`);
      if (action.undoes) {
        undone.add(action.undoes);
        undone.delete(actions[action.undoes - 1].undoes ?? 0);
      }
      actions.push(action);
    }
  }
  if (actions.length !== release.version) {
    throw new Mismatch(
      `${ENTRY.history} ends at version ${actions.length}, but the release is of version ${release.version}.`,
    );
  }
  const loaded = actions.filter(({ kind }) => kind === 'import').map(({ version }) => version);
  const held = originals.map(({ version }) => version);
  if (loaded[0] !== 1 || `${loaded}` !== `${held}`) {
    throw new Mismatch(
      `${ENTRY.history} loads files at versions ${quote(loaded)}, but ${ENTRY.manifest} has those of ${quote(held)}.`,
    );
  }
  checkLayouts(actions, layouts);
  return actions;
}
