import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ReadableStream } from 'node:stream/web';
import { configure, Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { FileError } from '../file-error';
import { LIMITS } from '../limits';
import { piped } from '../piped';
import { unzipped, type ZipEntry, zipEntries } from '../zip';
import { decoded, type Element, encoded, parseXml } from './xml';
import { type Edit, edited, inserting, markupOf, prefixOf, replacing } from './xml-edits';
import { ZlibStream } from './zlib-stream';

export const CONTENT_TYPES = '[Content_Types].xml';
export const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
export const SPREADSHEET_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
/** The earliest that ZIP has, as Excel writes. The same table then always gives the same bytes. */
const NO_DATE = new Date(1980, 0, 1);
const DATA_PART = /\.(xml|rels|bin)$/i;
/** Often large, and no cell's value is in them. */
const NEEDLESS_PART =
  /\/(pivotCache|pivotTables|drawings|charts|externalLinks|embeddings|worksheets\/_rels)\/|calcChain|vbaProject/;

/** Bytes, or a way to make them once the parts before them have been written. */
export type Content = Buffer | (() => AsyncIterable<Uint8Array>);

interface Relation {
  readonly id: string;
  /** The last word of its type, such as `worksheet`. */
  readonly kind: string;
  readonly path: string;
  readonly element: Element;
}

export const damaged = (): FileError =>
  new FileError('This workbook is damaged or cut off. Save or download it again.');

const relationsPath = (path: string): string =>
  posix.join(posix.dirname(path), '_rels', `${posix.basename(path)}.rels`);

/** The files in a workbook's archive, by paths whose case does not count. */
export class Parts {
  private readonly entries: Map<string, ZipEntry>;
  private readonly changed = new Map<string, { path: string; content: Content }>();

  constructor(entries: readonly ZipEntry[] = []) {
    this.entries = new Map(entries.map((entry) => [keyOf(entry.filename), entry]));
  }

  static async of(file: Uint8Array): Promise<Parts> {
    const entries = await zipEntries(file);
    if (!entries) throw new FileError('The workbook has too many parts. Save the sheet as CSV.');
    return new Parts(entries);
  }

  refuseLarge(): void {
    const needed = [...this.entries.values()].filter(
      ({ filename }) => DATA_PART.test(filename) && !NEEDLESS_PART.test(filename),
    );
    refuseLargeWorkbook(needed.reduce((sum, entry) => sum + entry.uncompressedSize, 0));
  }

  /** Just the parts that hold data, once they have proved to be of the size and checksum that they declare. */
  async checked(): Promise<Parts> {
    const kept = [...this.entries.values()].filter(({ filename }) => DATA_PART.test(filename));
    refuseLargeWorkbook(kept.reduce((sum, entry) => sum + entry.uncompressedSize, 0));
    for (const { filename } of kept) await this.read(filename);
    return new Parts(kept);
  }

  get isChanged(): boolean {
    return this.changed.size > 0;
  }

  has(path: string): boolean {
    return this.entries.has(keyOf(path)) || this.changed.has(keyOf(path));
  }

  async read(path: string): Promise<Buffer> {
    const { content } = this.changed.get(keyOf(path)) ?? {};
    if (content) return Buffer.isBuffer(content) ? content : buffer(content());
    const entry = this.entries.get(keyOf(path));
    if (!entry) throw damaged();
    refuseLargeWorkbook(entry.uncompressedSize);
    const bytes = Buffer.allocUnsafe(entry.uncompressedSize);
    let filled = 0;
    for await (const chunk of unzipped(entry)) {
      bytes.set(chunk, filled);
      filled += chunk.length;
    }
    return bytes;
  }

  put(path: string, content: Content): void {
    this.changed.set(keyOf(path), { path, content });
  }

  async edit(path: string, editsTo: (root: Element, xml: Buffer) => Edit[]): Promise<void> {
    const xml = await this.read(path);
    const edits = editsTo(await parseXml(xml), xml);
    if (edits.length > 0) this.put(path, edited(xml, edits));
  }

  /** The parts that one refers to. The archive itself has the empty path. */
  async relationsOf(path: string): Promise<Relation[]> {
    if (!this.has(relationsPath(path))) return [];
    const { children } = await parseXml(await this.read(relationsPath(path)));
    return children.map((element) => {
      const { Id, Type = '', Target } = element.attributes;
      const target = posix.resolve('/', posix.dirname(path), decoded(Target).replaceAll('\\', '/'));
      return { id: Id, kind: posix.basename(Type), path: target.slice(1), element };
    });
  }

  /** Makes a part known as the owner's one of its kind. */
  async relate(owner: string, kind: string, path: string): Promise<void> {
    const append = (name: string, attributes: Record<string, string>) => (root: Element) => [
      inserting(root.contentEnd, markupOf(prefixOf(root) + name, attributes)),
    ];
    const [Type, PartName] = [`${RELATIONSHIPS}/${kind}`, encoded(`/${path}`)];
    await this.edit(
      relationsPath(owner),
      append('Relationship', {
        Id: `emend-${kind}`,
        Type,
        Target: encoded(posix.relative(posix.dirname(owner), path)),
      }),
    );
    await this.edit(
      CONTENT_TYPES,
      append('Override', { PartName, ContentType: `${SPREADSHEET_TYPE}.${kind}+xml` }),
    );
  }

  /** Removes the owner's parts of these kinds, and what refers to them in the archive's lists. Tells if there were any. */
  async remove(owner: string, kinds: readonly string[]): Promise<boolean> {
    const removed = (await this.relationsOf(owner)).filter(({ kind }) => kinds.includes(kind));
    if (removed.length === 0) return false;
    const keys = new Set(removed.map(({ path }) => keyOf(path)));
    for (const key of keys) for (const path of [key, relationsPath(key)]) this.entries.delete(path);
    await this.edit(relationsPath(owner), () => removed.map(({ element }) => replacing(element)));
    await this.edit(CONTENT_TYPES, ({ children }) =>
      children
        .filter(({ attributes }) => keys.has(keyOf(decoded(attributes.PartName))))
        .map((type) => replacing(type)),
    );
    return true;
  }

  /** A part that was not changed is copied without being unpacked. */
  zip(): AsyncIterable<Uint8Array> {
    return piped(async (sink) => {
      configure({ CompressionStreamFallback: ZlibStream });
      // Unless told, the library marks a part of unknown size as ZIP64, which spreadsheets may refuse.
      const options = { zip64: false, level: 1, extendedTimestamp: false, useWebWorkers: false };
      const zip = new ZipWriter(sink, { ...options, lastModDate: NO_DATE });
      for (const key of new Set([...this.entries.keys(), ...this.changed.keys()])) {
        const [entry, change] = [this.entries.get(key), this.changed.get(key)];
        if (change) {
          const { path, content } = change;
          const reader = Buffer.isBuffer(content)
            ? new Uint8ArrayReader(content)
            : (ReadableStream.from(content()) as globalThis.ReadableStream);
          await zip.add(entry?.filename ?? path, reader);
        } else if (entry) {
          const { filename, uncompressedSize, crc32, compressionMethod, lastModDate } = entry;
          const packed = await entry.getData(new Uint8ArrayWriter(), { passThrough: true });
          const asItWas = { passThrough: true, uncompressedSize, crc32, compressionMethod, lastModDate };
          await zip.add(filename, new Uint8ArrayReader(packed), asItWas);
        }
      }
      await zip.close();
    });
  }
}

const keyOf = (path: string): string => path.replaceAll('\\', '/').replace(/^\//, '').toLowerCase();

export function refuseLargeWorkbook(unpackedBytes: number): void {
  if (unpackedBytes <= LIMITS.unpackedWorkbookBytes) return;
  throw new FileError(
    `Unpacked, the workbook is over the limit of ${LIMITS.unpackedWorkbookBytes / 2 ** 20} MB. Save the sheet as CSV, which may be far larger.`,
  );
}
