import { type Column, type Table, valueAt } from '@emend/table';
import { bitsWhere, forEachBit, hasBit, lowestBit } from '@emend/table/bit-set';
import { isNull, mix } from '@emend/text';
import { keptByColumn } from '../../profile/kept-by-column';
import type { Lexicons } from '../values/lexicon';

/** Another column whose cell is usually part of this one's, or has this one's as a part: a code and its prefix. */
export interface Embedding {
  readonly other: number;
  readonly isPart: boolean;
}

const SAMPLE_ROWS = 1000;
/** Most pairs of columns are ruled out after this many rows. */
const FIRST_LOOK = 12;
const MIN_SHARE = 0.7;
/** How far from chance to always the share must be. */
const MIN_LIFT = 0.25;
/** One character is part of too much. */
const MIN_PART_LENGTH = 2;

/** A column's cells at even steps. */
class Sample {
  readonly stride: number;
  /** A bit for each that is not null. */
  readonly filled: Uint32Array;
  /** The first few, which are all that most pairs of columns are judged by. */
  private readonly first: string[];

  constructor(private readonly column: Column) {
    this.stride = Math.ceil(column.codes.length / SAMPLE_ROWS);
    const size = Math.ceil(column.codes.length / (this.stride || 1));
    this.first = Array.from({ length: Math.min(size, 2 * FIRST_LOOK) }, (_, at) =>
      valueAt(column, at * this.stride),
    );
    this.filled = bitsWhere(size, (at) => !isNull(this.at(at)));
  }

  at(place: number): string {
    return place < this.first.length ? this.first[place] : valueAt(this.column, place * this.stride);
  }

  /** In some row that has nothing to do with that one. */
  elsewhere(place: number): string {
    const rowCount = this.column.codes.length;
    return valueAt(this.column, (mix(place * this.stride, rowCount) >>> 0) % rowCount);
  }
}

const sampleOf = keptByColumn((column) => new Sample(column));

function isEmbedded(part: Sample, whole: Sample): boolean {
  let [tried, hits, byChance] = [0, 0, 0];
  for (let word = 0; word < part.filled.length; word++) {
    for (let rest = part.filled[word] & whole.filled[word]; rest !== 0; rest &= rest - 1) {
      const place = word * 32 + lowestBit(rest);
      const piece = part.at(place);
      tried++;
      if (piece.length >= MIN_PART_LENGTH && whole.at(place).includes(piece)) hits++;
      if (tried % FIRST_LOOK === 0 && 3 * hits < tried) return false;
    }
  }
  if (tried < FIRST_LOOK || hits < MIN_SHARE * tried) return false;
  forEachBit(part.filled, (place) => {
    if (hasBit(whole.filled, place) && whole.elsewhere(place).includes(part.at(place))) byChance++;
  });
  return hits - byChance > MIN_LIFT * (tried - byChance);
}

export function findEmbeddings({ columns }: Table, column: number): Embedding[] {
  const own = sampleOf(columns[column]);
  const found: Embedding[] = [];
  columns.forEach((cells, other) => {
    if (other === column) return;
    const sample = sampleOf(cells);
    if (isEmbedded(sample, own)) found.push({ other, isPart: true });
    else if (isEmbedded(own, sample)) found.push({ other, isPart: false });
  });
  return found;
}

/** A column's embeddings, checked row by row. */
export class Embeddings {
  readonly exist: boolean;

  constructor(
    private readonly lexicons: Lexicons,
    private readonly found: readonly Embedding[],
  ) {
    this.exist = found.length > 0;
  }

  /** The share of them that would hold in this row with `text` in the cell. */
  share(row: number, text: string): number {
    if (!this.exist || text.length < MIN_PART_LENGTH) return 0;
    let holding = 0;
    for (const { other, isPart } of this.found) {
      const { texts, codes } = this.lexicons[other];
      const cell = texts.at(codes[row]);
      if (isPart ? cell.length >= MIN_PART_LENGTH && text.includes(cell) : cell.includes(text)) holding++;
    }
    return holding / this.found.length;
  }
}
