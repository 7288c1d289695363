import { formOf, isNull } from '@emend/text';
import { memo, memoWeakly } from './memo';
import type { Sample } from './sample';
import type { Correction, Notation, ValueType } from './value-type';

/** Enough values to meet every style that could be the commonest. */
const COMMONEST_ASKED = 20;
const FORMS_ASKED = 20;

/** Each style under its JSON, by which equal ones are known. */
type Styles = ReadonlyMap<string, unknown>;

/** A sample as one notation reads it. It keeps what it works out, since each new label asks again. */
class Survey {
  /** The share of the filled rows that can be read. A null that cannot is not held against the type. */
  readonly coverage: number;
  /** The commonest first. */
  readonly readable: { readonly text: string; readonly count: number; readonly meaning: unknown }[] = [];
  private readonly rows: number = 0;
  /** For each style, the values that have been tried in it, and the rows among those that it would change. */
  private readonly progress = new Map<string, { tried: number; changed: number }>();
  private common?: Styles;

  constructor(
    readonly notation: Notation,
    { values }: Sample,
  ) {
    let unread = 0;
    for (const { text, count } of values) {
      const reading = notation.read(text);
      if (reading) {
        this.readable.push({ text, count, meaning: reading.meaning });
        this.rows += count;
      } else if (!isNull(text)) unread += count;
    }
    this.readable.sort((a, b) => b.count - a.count);
    this.coverage = this.rows === 0 ? 0 : this.rows / (this.rows + unread);
  }

  readonly stylesOf = memo((text: string): Styles => {
    const styles = text === '' ? [] : this.notation.stylesOf(text);
    return new Map(styles.map((style) => [JSON.stringify(style), style]));
  });

  /** The share of the readable rows that are written in a style already, or 0 as soon as that cannot exceed `floor`. */
  shareIn(key: string, style: unknown, floor = -1): number {
    const { readable, rows, notation } = this;
    const progress = this.progress.get(key) ?? { tried: 0, changed: 0 };
    this.progress.set(key, progress);
    while (progress.tried < readable.length) {
      if (1 - progress.changed / rows <= floor) return 0;
      const { text, count, meaning } = readable[progress.tried++];
      if (notation.print(meaning, style) !== text) progress.changed += count;
    }
    return rows === 0 ? 0 : 1 - progress.changed / rows;
  }

  /** The styles of the commonest values, and of one value of each common form: "999" does not show how "1,000" is. */
  commonStyles(): Styles {
    if (!this.common) {
      const forms = new Map<number, { text: string; count: number }>();
      for (const { text, count } of this.readable) {
        const form = formOf(text);
        const first = forms.get(form);
        if (first) first.count += count;
        else forms.set(form, { text, count });
      }
      const ofForms = [...forms.values()].sort((a, b) => b.count - a.count).slice(0, FORMS_ASKED);
      const common = new Map<string, unknown>();
      for (const { text } of [...ofForms, ...this.readable.slice(0, COMMONEST_ASKED)]) {
        for (const [key, style] of this.stylesOf(text)) common.set(key, style);
        // No style can do better than one that every row has.
        if ([...this.stylesOf(text)].some(([key, style]) => this.shareIn(key, style, 0.999) === 1)) break;
      }
      this.common = common;
    }
    return this.common;
  }
}

export type { Survey };

const surveysOf = memoWeakly((sample: Sample) =>
  memoWeakly((notation: Notation) => new Survey(notation, sample)),
);
const openingsOf = memoWeakly((sample: Sample) => memoWeakly((type: ValueType) => type.open(sample)));

/** A type's view of a sample, given the labelled cells. Inferring a type and then finding its style read it once. */
export async function openSurveys(
  type: ValueType,
  sample: Sample,
): Promise<(corrections: readonly Correction[]) => Survey> {
  const notationFor = await openingsOf(sample)(type);
  return (corrections) => surveysOf(sample)(notationFor(corrections));
}
