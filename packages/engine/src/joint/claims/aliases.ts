import { CODE_LENGTH, type Likeness, tidySpaces } from '@emend/text';
import type { Example } from '../lessons/example';
import type { Value } from '../values/value';
import type { ColumnWorkspace } from '../workspace';
import { type Claim, claim, NO_CLAIMS } from './claim';
import { caseOf, type Family, FEW_FAMILIES, hasRivals, type Spelling } from './families';

/** All are too low to be proposed until labels show that the column has aliases. */
const ALIAS_PRIOR: Record<Exclude<Likeness, 'variant'> | 'renamed', number> = {
  wording: 0.25,
  initials: 0.25,
  abbreviation: 0.2,
  spelling: 0.2,
  extension: 0.03,
  renamed: 0.02,
};
/** But "M" beside "Male", among a few categories, is plain enough to suggest. */
const SHORT_FOR_CATEGORY = 0.55;
/** What each of those tends to, in a column whose labels are full of aliases. */
const AMONG_ALIASES = 0.65;
/** That a correction holds for the same value elsewhere; and that a new name holds for the old one's variants too. */
const TAUGHT = { prior: 0.95, kin: 0.9 };
/** Shorter texts are an edit away from too many others for one label to say which is meant. */
const MIN_TAUGHT_LENGTH = 4;
/** That the commoner of two is the wrong one; and that it is, if the other was labelled right. */
const UPHILL = { unlabelled: 0.3, labelled: 0.5 };
/** Two real words, or two names that go with different things in other columns, are seldom one. */
const DISTINCT = 0.1;
/** A family that is this many times as rare as its relative is left to the explanation of typos. */
const TYPO_RATIO = 8;
/** Where another column predicts this one so well, it is the row that says what an unrelated value should be. */
const DETERMINED = 0.6;

/** A label that says how a family is to be written. */
interface Verdict {
  readonly example: Example;
  readonly truth: string;
  readonly likeness: Likeness | undefined;
  /** Someone wrote `truth`, rather than let it stand. */
  readonly isCorrection: boolean;
}

/** Claims that a value is another name, or another spelling, of something that the column has. */
export class Aliases {
  private readonly verdicts = new Map<Family, Verdict[]>();
  private readonly aliasRows: number[] = [];

  constructor(
    private readonly kept: ColumnWorkspace,
    examples: readonly Example[],
  ) {
    for (const example of kept.families.all.length > 0 ? examples : []) {
      const { value, truth, row } = example;
      if (!truth || truth.isNull || value.isNull || truth.text !== tidySpaces(truth.text)) continue;
      const isCorrection = tidySpaces(value.text) !== truth.text;
      const [from, to] = [kept.families.of(value), kept.families.of(truth)];
      if (!from && !to) continue;
      const likeness = isCorrection ? kept.families.likenessOf(value.text, truth.text) : 'variant';
      const verdict = { example, truth: truth.text, likeness, isCorrection };
      if (from) this.note(from, verdict);
      if (to && to !== from && likeness) this.note(to, verdict);
      if (from && likeness && likeness !== 'variant' && !(likeness === 'spelling' && isTypo(from, to)))
        this.aliasRows.push(row);
    }
  }

  /** Whether a correction only gave a recurring name another form. */
  isAlias({ row }: Example): boolean {
    return this.aliasRows.includes(row);
  }

  private note(family: Family, verdict: Verdict): void {
    this.verdicts.set(family, [...(this.verdicts.get(family) ?? []), verdict]);
  }

  private verdictsOn(family: Family, own: Example | undefined): readonly Verdict[] {
    return this.verdicts.get(family)?.filter(({ example }) => example !== own) ?? [];
  }

  private aliasPrior(kind: keyof typeof ALIAS_PRIOR, own: Example | undefined): number {
    const shown = this.aliasRows.length - Number(this.aliasRows.includes(own?.row ?? -1));
    return ALIAS_PRIOR[kind] + ((AMONG_ALIASES - ALIAS_PRIOR[kind]) * shown) / (shown + 4);
  }

  /** `own` is the cell's label, which is left out. */
  about(value: Value, own: Example | undefined): readonly Claim[] {
    const family = this.kept.families.of(value);
    if (
      !family ||
      (!hasRivals(family) && !this.verdicts.get(family)?.some(({ isCorrection }) => isCorrection))
    )
      return NO_CLAIMS;
    const text = tidySpaces(value.text);
    const verdicts = this.verdictsOn(family, own);
    const taught = this.taught(value, verdicts, own);
    if (taught?.kind === 'taught') return taught.text === text ? [] : [taught];
    const isVouched = verdicts.some(({ isCorrection }) => !isCorrection);
    return [
      taught,
      this.variant(value, text, family, verdicts),
      isVouched ? undefined : this.relative(value, family, own),
    ].filter((found) => found !== undefined);
  }

  private taught(value: Value, verdicts: readonly Verdict[], own: Example | undefined): Claim | undefined {
    const corrections = verdicts.filter(({ isCorrection }) => isCorrection);
    const same = corrections.findLast(({ example }) => example.value.code === value.code);
    const verdict = same ?? corrections.findLast(({ likeness }) => likeness) ?? corrections.at(-1);
    if (!verdict) return undefined;
    const { example, truth, likeness } = verdict;
    const source = example.value;
    // A value that was corrected two ways is wrong for its rows, and not in itself.
    if (corrections.some((other) => other.example.value.is(source) && other.truth !== truth))
      return undefined;
    const isNear = likeness === 'spelling' || likeness === 'extension';
    if (likeness && !(isNear && source.text.length < MIN_TAUGHT_LENGTH && caseOf(source.text) !== 'upper'))
      return claim(
        'taught',
        truth,
        TAUGHT.prior,
        same || likeness === 'variant' ? 1 : TAUGHT.kin,
        source.text,
      );
    const isDetermined = this.kept.determinants.some(({ lift, cover }) => lift * cover > DETERMINED);
    return isDetermined
      ? undefined
      : claim('renamed', truth, this.aliasPrior('renamed', own), 1, source.text);
  }

  private variant(value: Value, text: string, family: Family, verdicts: readonly Verdict[]) {
    const { spellings, count } = family;
    const isVouched = (spelling: Spelling) => verdicts.some(({ truth }) => truth === spelling.text);
    const others = spellings.filter((spelling) => spelling.text !== text);
    const target = others.find(isVouched) ?? others[0];
    if (!target) return undefined;
    const isUphill = spellings[0].text === text;
    const fit = isUphill ? (UPHILL.unlabelled * 2 * target.count) / count : 1;
    const prior = variantPrior(text, target, count, this.kept.families.houseCase);
    return claim('variant', target.text, prior, Math.min(1, fit) * this.agreement(value, target.text));
  }

  /** The likeliest of the family's relatives, as the labels would have that written. */
  private relative(value: Value, family: Family, own: Example | undefined): Claim | undefined {
    let best: Claim | undefined;
    let bestAppeal = 0;
    for (const { family: other, likeness } of family.relatives) {
      if (likeness === 'variant') continue;
      const verdict = this.verdictsOn(other, own).findLast((each) => each.likeness);
      const text = verdict?.truth ?? other.spellings[0].text;
      if (likeness === 'spelling' && isTypo(family, other) && !verdict?.isCorrection) return undefined;
      const share = other.count / (other.count + family.count);
      const uphill = verdict ? UPHILL.labelled : UPHILL.unlabelled;
      const direction = verdict?.isCorrection
        ? 1
        : Math.min(1, uphill + share * (verdict ? 1 : 0.75) * share * 2);
      const isWordPair = likeness === 'spelling' && this.kept.knowledge.isOtherWord(value.text, text);
      const fit = direction * (isWordPair ? DISTINCT : 1) * this.agreement(value, other.spellings[0].text);
      const isPlain = likeness === 'abbreviation' && this.kept.families.all.length <= FEW_FAMILIES;
      const prior = Math.max(this.aliasPrior(likeness, own), isPlain ? SHORT_FOR_CATEGORY : 0);
      const appeal = prior * fit * Math.log(2 + other.count);
      if (appeal <= bestAppeal || text === tidySpaces(value.text)) continue;
      [best, bestAppeal] = [claim(likeness, text, prior, fit), appeal];
    }
    return best;
  }

  /** 1, unless the columns that depend on this one tell the two values apart. */
  private agreement({ code }: Value, text: string): number {
    const { lexicon, consequences } = this.kept;
    if (consequences.dependents.length === 0) return 1;
    const row = lexicon.firstRowOf(code);
    return consequences.fit(row, lexicon.of(text)) < 0 ? DISTINCT : 1;
  }
}

const isTypo = (family: Family, meant: Family | undefined) =>
  family.count === 1 || (meant !== undefined && meant.count > TYPO_RATIO * family.count);

/** A column with no usual case has no usual spelling either, unless one nearly always wins. */
function variantPrior(text: string, target: Spelling, familyCount: number, houseCase: string | undefined) {
  const dominance = target.count / (familyCount + 1);
  // In a short code, case may be the very point: "Aa" is not "AA".
  if (!houseCase || text.length <= CODE_LENGTH) return dominance >= 0.95 ? 0.55 : 0.3;
  const isRecased = caseOf(target.text) === houseCase && caseOf(text) !== houseCase;
  if (isRecased) return dominance >= 0.7 ? 0.85 : 0.65;
  return dominance >= 0.65 ? 0.6 : 0.35;
}
