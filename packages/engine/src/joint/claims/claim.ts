interface KindOfClaim {
  /** How many labels its prior is worth. */
  readonly strength: number;
  /** What a label in another column counts for. */
  readonly elsewhere?: number;
  /** People decide these one value at a time, so a label of the same value all but settles it. */
  readonly isByValue?: boolean;
  /** It says that a value in good standing is another one in disguise. */
  readonly isAlias?: boolean;
  /** It always keeps the meaning. */
  readonly isTidying?: boolean;
  /** It says that nobody would write the value on purpose. */
  readonly isTypo?: boolean;
}

const ALIAS = { strength: 2, isByValue: true, isAlias: true };
const TYPO = { strength: 2, elsewhere: 0.3, isByValue: true, isTypo: true };

const KINDS = {
  shift: { strength: 0.5, elsewhere: 0.2 },
  reference: { strength: 2 },
  encoding: { strength: 2, elsewhere: 0.5, isTidying: true },
  errorValue: { strength: 0.5, elsewhere: 0.5, isTidying: true },
  null: { strength: 0.4, elsewhere: 0.1, isByValue: true, isTidying: true },
  format: { strength: 0.4, isTidying: true },
  guessedFormat: { strength: 0.7 },
  taught: { strength: 2, elsewhere: 0.2, isByValue: true },
  renamed: ALIAS,
  variant: { ...ALIAS, elsewhere: 0.1, isTidying: true },
  wording: ALIAS,
  initials: ALIAS,
  abbreviation: ALIAS,
  spelling: ALIAS,
  extension: ALIAS,
  case: { strength: 1, isTidying: true },
  lineBreak: { strength: 0.5 },
  /** People who label overlook these, so it takes several labels to keep them. */
  spaces: { strength: 8, isTidying: true },
  typo: { ...TYPO, elsewhere: 0.5 },
  misspelling: TYPO,
  oddWord: TYPO,
  unreadable: { strength: 1, isByValue: true },
} satisfies Record<string, KindOfClaim>;

export type ClaimKind = keyof typeof KINDS;
export const CLAIM_KINDS: Record<ClaimKind, KindOfClaim> = KINDS;

/**
 * An explanation that comes from knowing what a value means, and not from statistics. It needs no weights: its chance
 * is the share of such claims that the labels bear out.
 */
export interface Claim {
  readonly kind: ClaimKind;
  /** The right value on this account. Undefined if it only says that the cell is wrong. */
  readonly text: string | undefined;
  /** The chance, before any label, that claims of this kind are right here. */
  readonly prior: number;
  /** If they are, the chance that this one is: less than 1 where a date could be read two ways. */
  readonly fit: number;
  /** What its reason names, such as a reference table. */
  readonly source: string;
}

export const claim = (
  kind: ClaimKind,
  text: string | undefined,
  prior: number,
  fit = 1,
  source = '',
): Claim => ({ kind, text, prior, fit, source });

export const NO_CLAIMS: readonly never[] = [];
