import { type Table, valueAt } from '@emend/table';
import { isNull, mix } from '@emend/text';
import type { Lexicon } from '../values/lexicon';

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

function isEmbedded({ columns, rowCount }: Table, part: number, whole: number): boolean {
  const stride = Math.ceil(rowCount / SAMPLE_ROWS);
  let [tried, hits, byChance] = [0, 0, 0];
  for (let row = 0; row < rowCount; row += stride) {
    const [piece, text] = [valueAt(columns[part], row), valueAt(columns[whole], row)];
    if (isNull(piece) || isNull(text)) continue;
    tried++;
    if (piece.length >= MIN_PART_LENGTH && text.includes(piece)) hits++;
    if (tried % FIRST_LOOK === 0 && 3 * hits < tried) return false;
    if (valueAt(columns[whole], (mix(row, rowCount) >>> 0) % rowCount).includes(piece)) byChance++;
  }
  return tried >= FIRST_LOOK && hits >= MIN_SHARE * tried && hits - byChance > MIN_LIFT * (tried - byChance);
}

export function findEmbeddings(table: Table, column: number): Embedding[] {
  return table.columns.flatMap((_, other) => {
    if (other === column) return [];
    if (isEmbedded(table, other, column)) return { other, isPart: true };
    return isEmbedded(table, column, other) ? { other, isPart: false } : [];
  });
}

/** A column's embeddings, checked row by row. */
export class Embeddings {
  readonly exist: boolean;

  constructor(
    private readonly lexicons: readonly Lexicon[],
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
