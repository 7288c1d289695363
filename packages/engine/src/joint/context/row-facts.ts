import type { Factor } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import type { ReferenceLink } from '../../profile/references';
import type { ShiftedCell } from '../claims/shifts';
import type { Arithmetic } from '../model/arithmetic';
import type { ColumnSurvey } from '../survey';
import type { Lexicon, Lexicons } from '../values/lexicon';

/** What is known of a column's cells from their rows and from outside the table, whatever the labels. */
export class RowFacts {
  private readonly lexicon: Lexicon;
  private readonly shifts: ReadonlyMap<number, ShiftedCell>;
  private readonly broken: ColumnSurvey['broken'];
  private readonly blankReason: { readonly codes: Uint32Array; readonly bits: Uint32Array } | undefined;

  constructor(
    { column, ties: { blankReason, shifted }, broken }: ColumnSurvey,
    lexicons: Lexicons,
    private readonly arithmetic: Arithmetic | undefined,
    readonly references: readonly ReferenceLink[],
  ) {
    this.lexicon = lexicons[column];
    this.shifts = shifted;
    this.broken = broken;
    this.blankReason = blankReason && { codes: lexicons[blankReason.column].codes, bits: blankReason.codes };
  }

  shifted(row: number): ShiftedCell | undefined {
    return this.shifts.size === 0 ? undefined : this.shifts.get(row);
  }

  /** Whether a shift lost the cell's own value. */
  isDisplaced(row: number): boolean {
    const cell = this.shifted(row);
    return cell !== undefined && cell.text === undefined;
  }

  /** Whether another column says that this one does not apply. */
  isBlankExpected(row: number): boolean {
    return this.blankReason !== undefined && hasBit(this.blankReason.bits, this.blankReason.codes[row]);
  }

  /** Whether arithmetic or a reference table bears the cell out. */
  isConfirmed(row: number): boolean {
    if (this.arithmetic?.holdsIn(row)) return true;
    return (
      this.references.length > 0 &&
      this.references.some(({ objectsAt }) => objectsAt(row)?.includes(this.lexicon.inRow(row).text))
    );
  }

  /** One of the dataset's rules that the cell breaks. */
  brokenRule(row: number): Factor | undefined {
    const { broken } = this;
    return broken === undefined || broken.firsts[row] === 0
      ? undefined
      : broken.rules[broken.firsts[row] - 1];
  }

  /** Whether the cell must be judged by itself, because its row is shifted or it is at odds with something known. */
  isExceptional(row: number): boolean {
    if (this.shifted(row) || this.brokenRule(row)) return true;
    return (this.arithmetic !== undefined || this.references.length > 0) && !this.isPlainlyRight(row);
  }

  private isPlainlyRight(row: number): boolean {
    const { text } = this.lexicon.inRow(row);
    return (
      this.arithmetic?.holdsIn(row) !== false &&
      this.references.every(({ objectsAt }) => objectsAt(row)?.includes(text))
    );
  }
}
