import { variantKey, wordsOf } from '@emend/text';
import type { ColumnFormat } from '@emend/values';
import { keepsMeaning } from '../../types/keeps-meaning';
import type { Value } from '../values/value';
import type { Example } from './example';
import { contentOf } from './rule-trial';

// A label is evidence for its own kind of error. A rule that does more to a value than it did to any example has none.

/** The doubt that each example leaves, about a rule that keeps the meaning and about one that does not. */
const DOUBT = { tidying: 0.35, change: 0.4 };
/** For a rule that drops a word which no example lost: "17k" is not "17" because "17 pcs" was. */
const NEW_LOSS = 0.25;
/** For one that changes other words, where its examples all changed the same one. */
const NEW_WORD = 0.6;
/** With this many different words dropped, the examples show that it is the place that matters and not the word. */
const ANY_WORD = 3;

/** The words of `before` of which nothing is left in `after`. */
function lostWords(before: string, after: string): string[] {
  const kept = contentOf(after);
  return wordsOf(before).filter((word) => /^[a-z]+$/.test(word) && !kept.includes(word));
}

/** The words of `before` that `after` does not have just so, folded. */
function touchedWords(before: string, after: string): string[] {
  const kept = after.split(' ');
  return before
    .split(/\s+/)
    .flatMap((word) => (kept.includes(word) || /\d/.test(word) ? [] : variantKey(word)));
}

/** What a rule would do to a value. Several rules often do the same, so each part is worked out once, on first use. */
export class Change {
  private isKept: boolean | undefined;
  private touched: string[] | undefined;
  private lost: string[] | undefined;

  constructor(
    private readonly format: ColumnFormat | undefined,
    readonly value: Value,
    readonly after: string,
  ) {}

  get keepsMeaning(): boolean {
    this.isKept ??= keepsMeaning(this.format, this.value.text, this.after);
    return this.isKept;
  }

  get touchedWords(): readonly string[] {
    this.touched ??= touchedWords(this.value.text, this.after);
    return this.touched;
  }

  get lostWords(): readonly string[] {
    this.lost ??= lostWords(this.value.text, this.after);
    return this.lost;
  }
}

/** The kinds of change that a rule's examples are evidence for. */
export class RuleScope {
  readonly isTidying: boolean;
  private readonly lost: ReadonlySet<string>;
  /** The one word that all its examples changed, if there is one. */
  private readonly onlyWord: string | undefined;

  constructor(
    private readonly format: ColumnFormat | undefined,
    private readonly examples: readonly Example[],
  ) {
    const pairs = examples.map(({ value, truth }) => [value.text, truth?.text ?? ''] as const);
    this.isTidying =
      pairs.length > 0 && pairs.every(([before, after]) => keepsMeaning(format, before, after));
    const touched = pairs.map(([before, after]) => touchedWords(before, after));
    this.onlyWord =
      pairs.length < 2 ? undefined : touched[0].find((word) => touched.every((some) => some.includes(word)));
    this.lost = new Set(pairs.flatMap(([before, after]) => lostWords(before, after)));
  }

  /**
   * From 0 to 1, and 0 if a rule that only tidied would change a meaning. The label of row `leftOut` is no evidence,
   * and `borrowed` counts the rule's examples in other columns.
   */
  backingOf(change: Change, leftOut: number, borrowed: number): number {
    const { text: before, code } = change.value;
    const codes = this.examples.filter(({ row }) => row !== leftOut).map(({ value }) => value.code);
    // Many labels of one value are one example of what becomes of other values.
    const exampleCount = borrowed + (codes.includes(code) ? codes.length : new Set(codes).size);
    const { format, isTidying, lost } = this;
    const isKept = isTidying && change.keepsMeaning;
    const isNewWord =
      this.onlyWord !== undefined && change.touchedWords.some((word) => word !== this.onlyWord);
    const reach = isNewWord ? NEW_WORD : 1;
    if (isKept) return reach * (1 - DOUBT.tidying ** exampleCount);
    if (isTidying && format?.scale && format.restyle(before)) return 0;
    const isNewLoss = lost.size < ANY_WORD && change.lostWords.some((word) => !lost.has(word));
    return (1 - DOUBT.change ** exampleCount) * (isNewLoss ? NEW_LOSS : reach);
  }
}
