import {
  type ColumnFindings,
  FindingList,
  type Flag,
  type Kind,
  type Proposal,
  packTexts,
  type TextBlock,
} from '@emend/table';
import { unpackGzipped } from './gzipped-findings';
import { Section } from './sections';

/**
 * One version byte, and then sections: a `Head` as JSON, each array of the flags and then of the proposals, which are
 * little-endian, and the blocks of texts.
 */
const FORMAT_VERSION = 4;
const GZIPPED_VERSIONS = [2, 3];
const ARRAYS = ['rows', 'confidences', 'kindCodes', 'reasonCodes', 'afterCodes'] as const;

type AnyKind = Kind<Flag> & Partial<Kind<Proposal>>;

interface ListHead {
  /** With places in `lists` for their factors and their group's columns. */
  readonly kinds: (Omit<AnyKind, 'factors' | 'groupColumns'> & { factors: number; groupColumns?: number })[];
  /** Places among the blocks. */
  readonly reasons: number[];
  readonly afters: number[];
}

interface Head extends Omit<ColumnFindings, 'flags' | 'proposals'> {
  readonly flags: ListHead;
  readonly proposals: ListHead;
  readonly lists: never[];
}

/** Gives each its place among those that it has been given. */
function numbering<Item>() {
  const places = new Map<Item, number>();
  return { places, of: (item: Item) => places.get(item) ?? places.set(item, places.size).size - 1 };
}

function sectionOf(block: TextBlock): Section | Promise<Section> {
  if (block instanceof Section) return block;
  if ('open' in block) return Section.of(block.open());
  return Section.of(block instanceof Uint8Array ? block : packTexts(block));
}

export async function packFindings(findings: ColumnFindings): Promise<Uint8Array<ArrayBuffer>> {
  const { flags, proposals, format, note, errorsLeft, doubts } = findings;
  const [lists, blocks] = [numbering<unknown>(), numbering<TextBlock>()];
  const headOf = ({ fields }: FindingList<Flag>): ListHead => ({
    kinds: fields.kinds.map(({ factors, groupColumns, ...kind }: AnyKind) => ({
      ...kind,
      factors: lists.of(factors),
      groupColumns: groupColumns && lists.of(groupColumns),
    })),
    reasons: fields.reasons.map(blocks.of),
    afters: fields.afters.map(blocks.of),
  });
  const head = { format, note, errorsLeft, doubts, flags: headOf(flags), proposals: headOf(proposals) };
  const sections = [
    await Section.of(Buffer.from(JSON.stringify({ ...head, lists: [...lists.places.keys()] }))),
  ];
  for (const { fields } of [flags, proposals])
    for (const { buffer, byteOffset, byteLength } of ARRAYS.map((name) => fields[name]))
      sections.push(await Section.of(new Uint8Array(buffer, byteOffset, byteLength)));
  for (const block of blocks.places.keys()) sections.push(await sectionOf(block));
  return Buffer.concat([Uint8Array.of(FORMAT_VERSION), ...sections.map(({ stored }) => stored)]);
}

/** The texts stay deflated, each block until it is read: they are most of the bytes, and a page needs few of them. */
export async function unpackFindings(bytes: Uint8Array): Promise<ColumnFindings> {
  const [version, body] = [bytes[0], Buffer.from(bytes.buffer, bytes.byteOffset + 1, bytes.length - 1)];
  if (GZIPPED_VERSIONS.includes(version)) return unpackGzipped(body);
  if (version !== FORMAT_VERSION)
    throw new Error(
      `These findings were stored in format ${version}, which this release of Emend cannot read`,
    );
  const [first, ...sections] = Section.split(body);
  const { flags, proposals, lists, ...rest }: Head = JSON.parse(new TextDecoder().decode(await first.read()));
  const blocks = sections.splice(2 * ARRAYS.length);
  async function open<Item extends Flag>({ kinds, reasons, afters }: ListHead, own: Section[]) {
    const [rows, confidences, ...codes] = await Promise.all(own.map((section) => section.read()));
    const words = ({ buffer, byteOffset, length }: Uint8Array) =>
      new Uint32Array(buffer, byteOffset, length / 4);
    const [kindCodes, reasonCodes, afterCodes] = codes.map(words);
    return new FindingList<Item>({
      rows: words(rows),
      confidences: new Float64Array(confidences.buffer, confidences.byteOffset, confidences.length / 8),
      kindCodes,
      reasonCodes,
      afterCodes,
      kinds: kinds.map(({ factors, groupColumns, ...kind }) => ({
        ...kind,
        factors: lists[factors],
        ...(groupColumns !== undefined && { groupColumns: lists[groupColumns] }),
      })) as never,
      reasons: reasons.map((place) => blocks[place]),
      afters: afters.map((place) => blocks[place]),
    });
  }
  return {
    flags: await open(flags, sections.slice(0, ARRAYS.length)),
    proposals: await open(proposals, sections.slice(ARRAYS.length)),
    ...rest,
  };
}
