import type { Factor } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import type { ReferenceLink } from '../../profile/references';
import type { Realigned } from '../claims/shifts';
import type { Arithmetic } from '../model/arithmetic';
import type { Survey } from '../survey';
import type { Lexicon } from '../values/lexicon';

/** What is known of a column's cells from their rows and from outside the table, whatever the labels. */
export class RowFacts {
  private readonly lexicon: Lexicon;
  private readonly shifts: Uint32Array;
  private readonly rules: readonly Factor[];
  private readonly broken: Uint32Array | undefined;
  private readonly blankReason: { readonly codes: Uint32Array; readonly bits: Uint32Array } | undefined;

  constructor(
    survey: Survey,
    lexicons: readonly Lexicon[],
    private readonly column: number,
    private readonly arithmetic: Arithmetic | undefined,
    readonly references: readonly ReferenceLink[],
    private readonly realign: (row: number) => Realigned,
  ) {
    const reason = survey.relations[column].blankReason;
    this.lexicon = lexicons[column];
    this.shifts = survey.shifts;
    this.rules = survey.rules ?? [];
    this.broken = survey.broken?.[column];
    this.blankReason = reason && { codes: lexicons[reason.column].codes, bits: reason.codes };
  }

  /** A shifted row as it should be. */
  realigned(row: number): Realigned | undefined {
    return this.shifts[row] === 0 ? undefined : this.realign(row);
  }

  /** Whether a shift lost the cell's own value. */
  isDisplaced(row: number): boolean {
    return this.shifts[row] !== 0 && this.realign(row).cells[this.column] === undefined;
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
    return this.broken === undefined || this.broken[row] === 0 ? undefined : this.rules[this.broken[row] - 1];
  }

  /** Whether the cell must be judged by itself, because its row is shifted or it is at odds with something known. */
  isExceptional(row: number): boolean {
    if (this.shifts[row] !== 0 || this.brokenRule(row)) return true;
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
