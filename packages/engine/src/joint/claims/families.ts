import { Texts } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import {
  acronymOf,
  initialsOf,
  type Likeness,
  likenessOf,
  MIN_SPELLING_LENGTH,
  nameOf,
  tidySpaces,
  variantKey,
} from '@emend/text';
import type { Sample } from '@emend/values';
import { memoise } from '../../memoise';
import { indexDeletions, nearCodes } from '../text/deletion-index';
import type { Knowledge } from '../values/knowledge';
import type { Lexicon } from '../values/lexicon';

export interface Spelling {
  /** Without stray spaces. */
  readonly text: string;
  count: number;
}

/** The values of a column that differ only in case, accents and punctuation. */
export interface Family {
  readonly key: string;
  /** The likeliest to be right first. */
  readonly spellings: Spelling[];
  readonly codes: number[];
  count: number;
  /** Other families that may name the same thing. */
  readonly relatives: { readonly family: Family; readonly likeness: Likeness }[];
}

/** The commonest values are grouped, and fewer are searched for relatives. A rarer one can still join a family. */
const MAX_VALUES = 30_000;
const MAX_RELATED = 3000;
/** Above this share of new values, a column holds keys or prose, and a little below it, no names that recur. */
const MAX_NOVELTY = { families: 0.85, relatives: 0.5 };
const MAX_LENGTH = 120;
/** A word or initials that more families share say nothing of any two. */
const MAX_BUCKET = 40;
/** So few are categories, and are all compared. */
export const FEW_FAMILIES = 12;
const HOUSE_CASE_SHARE = { rows: 0.8, led: 0.92 };
const COMMON_CASE = { share: 0.93, values: 30 };
/** A spelling in the column's usual case leads one that is up to this many times as common. */
const HOUSE_CASE_LEAD = 10;
/** Sentences are not names, and each may end as its writer likes. */
const SENTENCE = /^\S+ \S+ .*\s\p{Ll}+["”]?[.!?]$/u;
const LETTER = /\p{L}/u;

const ALL_CASES = ['upper', 'lower', 'mixed'] as const;
type Case = (typeof ALL_CASES)[number];
export const caseOf = (text: string): Case =>
  text === text.toLowerCase() ? 'lower' : text === text.toUpperCase() ? 'upper' : 'mixed';

export const hasRivals = ({ spellings, relatives }: Family): boolean =>
  spellings.length > 1 || relatives.length > 0;

function commonCaseOf({ values }: Sample): Case | undefined {
  const cases = values.flatMap(({ text }) => (LETTER.test(text) ? caseOf(text) : []));
  const isCommon = (name: Case) =>
    cases.filter((each) => each === name).length >= COMMON_CASE.share * cases.length;
  return cases.length < COMMON_CASE.values ? undefined : ALL_CASES.find(isCommon);
}

/** Compares only the families that share a word, their initials or nearly all their letters. */
function findRelatives(families: readonly Family[]): void {
  const names = families.map(({ spellings }) => nameOf(spellings[0].text));
  const spelt = [...families.keys()].filter((at) => families[at].key.length >= MIN_SPELLING_LENGTH);
  const deletions = indexDeletions(new Texts(families.map(({ key }) => key)), spelt);
  const bucketOf = memoise<string, number[]>(() => []);
  names.forEach((name, at) => {
    const initials = name.words.length > 1 ? initialsOf(name.words) : acronymOf(name);
    const shared = new Set([...name.words, ...(initials ? [`.${initials}`] : [])]);
    const others = new Set(nearCodes(deletions, name.key).filter((other) => other < at));
    if (families.length <= FEW_FAMILIES) for (let other = 0; other < at; other++) others.add(other);
    for (const key of shared) {
      const bucket = bucketOf(key);
      for (const other of bucket) others.add(other);
      if (families[at].count > 1 && bucket.length < MAX_BUCKET) bucket.push(at);
    }
    for (const other of others) {
      const likeness = families[other].count > 1 ? likenessOf(name, names[other]) : undefined;
      if (!likeness) continue;
      families[at].relatives.push({ family: families[other], likeness });
      families[other].relatives.push({ family: families[at], likeness });
    }
  });
}

/** A column's values in families, whatever the labels. */
export class Families {
  /** The largest first. */
  readonly all: readonly Family[];
  /** The case that nearly all rows have, if there is one. */
  readonly houseCase: Case | undefined;
  /** The case of nearly all the different values, in a column that has many. */
  readonly commonCase: Case | undefined;
  private readonly likenesses = memoise((a: string) =>
    memoise((b: string) => likenessOf(nameOf(a), nameOf(b)) ?? null),
  );
  private readonly byKey = new Map<string, Family>();
  private readonly byCode = new Map<number, Family>();

  constructor(
    private readonly lexicon: Lexicon,
    { isStrict, type }: Knowledge,
    sample: Sample,
  ) {
    const { counts, nulls, novelty } = lexicon.profile;
    const codes: number[] = [];
    const minCount = counts.length > MAX_VALUES ? 2 : 1;
    const hasFamilies = !isStrict && novelty < MAX_NOVELTY.families;
    for (let code = 0; code < counts.length && hasFamilies; code++)
      if (counts[code] >= minCount && !hasBit(nulls, code)) codes.push(code);
    codes.sort((a, b) => counts[b] - counts[a]);
    for (const code of codes.slice(0, MAX_VALUES)) this.add(code);
    this.all = [...this.byKey.values()].sort((a, b) => b.count - a.count);
    this.houseCase = this.usualCase();
    this.commonCase = isStrict ? undefined : commonCaseOf(sample);
    const appeal = ({ text, count }: Spelling) =>
      count * (caseOf(text) === this.houseCase ? HOUSE_CASE_LEAD : 1);
    for (const { spellings } of this.all)
      if (spellings.length > 1) spellings.sort((a, b) => appeal(b) - appeal(a));
    // People's names are often a letter apart, and lists share items.
    if (type !== 'person' && type !== 'list' && novelty < MAX_NOVELTY.relatives)
      findRelatives(this.all.slice(0, MAX_RELATED));
  }

  private add(code: number): void {
    const text = tidySpaces(this.lexicon.texts.at(code));
    if (text.length > MAX_LENGTH || SENTENCE.test(text)) return;
    const key = variantKey(text);
    if (key === '') return;
    const family = this.byKey.get(key) ?? {
      key,
      spellings: [],
      codes: [],
      count: 0,

      relatives: [],
    };
    const count = this.lexicon.profile.counts[code];
    const spelling = family.spellings.find((known) => known.text === text);
    if (spelling) spelling.count += count;
    else family.spellings.push({ text, count });
    family.codes.push(code);
    family.count += count;
    this.byKey.set(key, family);
    this.byCode.set(code, family);
  }

  /** That of most rows, or that of the commonest spelling in nearly every family. */
  private usualCase(): Case | undefined {
    const rows = { upper: 0, lower: 0, mixed: 0 };
    const led = { ...rows };
    let total = 0;
    for (const { spellings, count } of this.all) {
      for (const spelling of spellings) rows[caseOf(spelling.text)] += spelling.count;
      led[caseOf(spellings[0].text)] += count;
      total += count;
    }
    return ALL_CASES.find(
      (name) => rows[name] > HOUSE_CASE_SHARE.rows * total || led[name] > HOUSE_CASE_SHARE.led * total,
    );
  }

  of({ code, text }: { readonly code: number; readonly text: string }): Family | undefined {
    if (this.all.length === 0) return undefined;
    const isLeftOut = code < 0 || this.lexicon.texts.length > MAX_VALUES;
    return this.byCode.get(code) ?? (isLeftOut ? this.byKey.get(variantKey(text)) : undefined);
  }

  /** Of a labelled value and its correction, which every round of labelling asks about. */
  likenessOf(text: string, other: string): Likeness | undefined {
    return this.likenesses(text)(other) ?? undefined;
  }
}
