/** A way of rewriting values, learned from one correction. */
export interface StringRule {
  /** The same for the same rewriting, whichever correction taught it. */
  readonly key: string;
  /** In plain words, as an order: "Remove “ kg”". */
  readonly title: string;
  /** Undoes damage that a whole file suffers, so it is worth trying on other columns. */
  readonly isPortable?: boolean;
  /** A stretch that a text must have for the rule to change it. Looking for that is much quicker. */
  readonly needs?: string;
  /** False only if the rule changes no text of this one's form, which is ASCII and not prose. */
  readonly suits?: (text: string) => boolean;
  /** Undefined, or the text itself, where the rule has nothing to say. */
  readonly apply: (text: string) => string | undefined;
}

/** Guesses at rules that might turn `wrong` into `right`. Those that do not are weeded out afterwards. */
export type RuleKind = (wrong: string, right: string) => StringRule[];
