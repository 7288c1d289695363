import { hasBit } from '@emend/table/bit-set';
import type { Predictor } from '../model/predictor';
import { outlierScore } from '../values/oddness';
import type { UsualWords } from '../values/usual-words';

/** Of the rows, for a form to be an ordinary one. */
const MIN_FORM_SHARE = 0.002;
/** A value that more rows have is predicted once for them all. */
const MAX_COUNT = 4;
/** So many cells of each kind are predicted in full, and then one in so many. */
const PROBES = 64;
const MAX_MEAN_ERROR = 0.05;

/** The ordinary cells whose values have one form, and as many rows. */
class Kind {
  private seen = 0;
  private probed = 0;
  private errors = 0;

  /** Their mean chance of being wrong, or −1 if that is too high, or not yet known. */
  errorOf(row: number, predictor: Predictor): number {
    const isTrusted = this.probed >= PROBES && this.errors < MAX_MEAN_ERROR * this.probed;
    if (!isTrusted || ++this.seen % PROBES === 0) {
      this.errors += predictor.predict(row).error;
      this.probed++;
    }
    return isTrusted ? this.errors / this.probed : -1;
  }
}

/**
 * Most of the time on a long column of keys, names or addresses would go on searching for what right values may have been
 * meant to be. This passes the cells that nothing speaks against, as long as a sample of them shows that the model would too.
 */
export class Screen {
  private readonly kinds: Kind[] = [];

  private constructor(
    private readonly predictor: Predictor,
    private readonly words: UsualWords,
  ) {}

  /** Most columns have none, and each of their cells is predicted. */
  static for(predictor: Predictor): Screen | undefined {
    const { kept, trust } = predictor.explainer.lessons;
    const words = trust || kept.knownErrors ? undefined : kept.lexicon.usualWords;
    return words && new Screen(predictor, words);
  }

  /** The chance that a cell which passes is wrong, or −1 if it does not pass. */
  pass(row: number): number {
    const { kept, claims, rules, blame } = this.predictor.explainer.lessons;
    const { codes, profile } = kept.lexicon;
    const code = codes[row];
    if (profile.counts[code] > MAX_COUNT || hasBit(profile.nulls, code) || this.hasContext(row)) return -1;
    const value = kept.lexicon.glanceAt(code);
    const isOrdinary =
      value.formCount >= MIN_FORM_SHARE * codes.length &&
      this.words.areAllIn(value.text) &&
      !blame.isSingledOut(value) &&
      outlierScore(profile.numbers, value.text) === 0 &&
      (!kept.embeddings.exist || kept.embeddings.share(row, value.text) === 1) &&
      rules.outputsFor(value).length === 0 &&
      claims.aboutValue(value, undefined).length === 0;
    if (!isOrdinary) return -1;
    const key = value.look.place * MAX_COUNT + value.count;
    this.kinds[key] ??= new Kind();
    return this.kinds[key].errorOf(row, this.predictor);
  }

  /** Whether other rows, other columns or a label say anything of the cell. */
  private hasContext(row: number): boolean {
    const { kept, polls, examples } = this.predictor.explainer.lessons;
    const { lexicon, consequences, facts } = kept;
    for (let at = 0; at < polls.length; at++) {
      const { groups, counts, blanks } = polls[at].determinant.grouping;
      if (counts[groups[row]] > 1 && !hasBit(blanks, groups[row])) return true;
    }
    const isWitnessed = consequences.dependents.length > 0 && lexicon.profile.counts[lexicon.codes[row]] > 1;
    return isWitnessed || examples.has(row) || facts.isExceptional(row);
  }
}
