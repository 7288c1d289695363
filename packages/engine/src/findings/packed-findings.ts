import type { Flag, Proposal } from '@emend/table';

/** A list with few distinct items, each held once. */
interface Coded<Item> {
  readonly items: Item[];
  readonly codes: Uint32Array;
}

function encode<Item>(list: readonly Item[]): Coded<Item> {
  const known = new Map<Item, number>();
  const codes = new Uint32Array(list.length);
  list.forEach((item, at) => {
    codes[at] = known.get(item) ?? known.set(item, known.size).size - 1;
  });
  return { items: [...known.keys()], codes };
}

const itemAt = <Item>({ items, codes }: Coded<Item>, at: number): Item => items[codes[at]];

/** Findings by field. As objects, a million would take the receiving thread seconds to read. */
export const packFlags = (flags: readonly Flag[]) => ({
  rows: new Uint32Array(flags.map(({ row }) => row)),
  confidences: new Float64Array(flags.map(({ confidence }) => confidence)),
  reasons: encode(flags.map(({ reason }) => reason)),
  factors: encode(flags.map(({ factors }) => factors)),
});

/** The joint model reads no twin rows. */
export const packProposals = (proposals: readonly Omit<Proposal, 'twinRow'>[]) => ({
  ...packFlags(proposals),
  afters: encode(proposals.map(({ after }) => after)),
  patterns: encode(proposals.map(({ pattern }) => pattern)),
  tidyings: Uint8Array.from(proposals, ({ isTidying }) => Number(isTidying ?? false)),
  groupColumns: encode(proposals.map(({ groupColumns }) => groupColumns)),
});

export type PackedFlags = ReturnType<typeof packFlags>;
export type PackedProposals = ReturnType<typeof packProposals>;

export const unpackFlags = ({ rows, confidences, reasons, factors }: PackedFlags): Flag[] =>
  Array.from(rows, (row, at) => ({
    row,
    confidence: confidences[at],
    reason: itemAt(reasons, at),
    factors: itemAt(factors, at),
  }));

export const unpackProposals = (packed: PackedProposals): Proposal[] =>
  Array.from(packed.rows, (row, at) => ({
    row,
    after: itemAt(packed.afters, at),
    confidence: packed.confidences[at],
    reason: itemAt(packed.reasons, at),
    pattern: itemAt(packed.patterns, at),
    isTidying: packed.tidyings[at] === 1,
    factors: itemAt(packed.factors, at),
    groupColumns: itemAt(packed.groupColumns, at),
  }));
