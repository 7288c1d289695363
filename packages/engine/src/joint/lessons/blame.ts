import { RELATED } from '../text/similarity';
import { isForeign } from '../text/traits';
import type { Value } from '../values/lexicon';
import type { Example } from './example';

/** A value's whole text, one of its characters, "has non-ASCII", or its shape. */
type Trait = string | number;

/** Characters are their codes, this is "has non-ASCII", and shapes are the numbers below it. */
const FOREIGN = -1;
const shapeTrait = (value: Value) => -2 - value.shape;
const isShape = (trait: Trait) => typeof trait === 'number' && trait < FOREIGN;
const isCharacter = (trait: Trait): trait is number => typeof trait === 'number' && trait >= FOREIGN;

const knownTraits = new WeakMap<Value, ReadonlySet<Trait>>();

function traitsOf(value: Value): ReadonlySet<Trait> {
  const known = knownTraits.get(value);
  if (known) return known;
  const traits = new Set<Trait>([value.text, shapeTrait(value)]);
  for (let at = 0; at < value.text.length; at++) traits.add(value.text.charCodeAt(at));
  if (isForeign(value.text)) traits.add(FOREIGN);
  knownTraits.set(value, traits);
  return traits;
}

/** Whether the example holds this trait of its value against it. */
function removes({ value, truth, verdict }: Example, trait: Trait): boolean {
  if (verdict !== 'wrong') return false;
  if (!truth) return trait === value.text;
  // When a value is replaced outright, its characters were not the trouble.
  return (
    !traitsOf(truth).has(trait) && (!isCharacter(trait) || value.resemblanceTo(truth).similarity > RELATED)
  );
}

/** For each trait, the corrections that removed it and the right values that have it. */
export class TraitRecord {
  readonly bad = new Map<Trait, number>();
  private readonly truths: ReadonlySet<Trait>[];

  constructor(examples: readonly Example[]) {
    this.truths = examples.flatMap(({ truth }) => (truth ? traitsOf(truth) : []));
    for (const example of examples) {
      if (example.verdict !== 'wrong') continue;
      for (const trait of traitsOf(example.value)) {
        if (removes(example, trait)) this.bad.set(trait, (this.bad.get(trait) ?? 0) + 1);
      }
    }
  }

  good(trait: Trait): number {
    let count = 0;
    for (const traits of this.truths) if (traits.has(trait)) count++;
    return count;
  }

  /** What this column tells the others: 1 if it blames the trait, −½ if it has seen it in right values. */
  stance(trait: Trait): number {
    const good = this.good(trait);
    return (this.bad.get(trait) ?? 0) > good ? 1 : good > 0 ? -0.5 : 0;
  }
}

/** A text or a character that is wrong in one column, such as a placeholder, is suspect in all. */
export function poolStances(records: readonly TraitRecord[]): Map<Trait, number> {
  const pooled = new Map<Trait, number>();
  for (const record of records) {
    for (const trait of record.bad.keys()) {
      if (isShape(trait) || pooled.has(trait) || record.stance(trait) <= 0) continue;
      pooled.set(
        trait,
        records.reduce((sum, other) => sum + other.stance(trait), 0),
      );
    }
  }
  return pooled;
}

/** Log-odds that a value is wrong, going by each kind of trait alone. */
export interface BlameScores {
  readonly value: number;
  readonly shape: number;
  readonly character: number;
  /** The one that earned `character`. Empty for non-ASCII in general. */
  readonly blamedCharacter: string;
}

/** Another column counts as half a correction. */
const OTHER_COLUMN = 0.5;
/** Most wrong values have a usual shape, so a good one excuses little. */
const MIN_SHAPE_BLAME = -1;

/** What the labels hold against the values of one column. */
export class Blame {
  /** The characters that count against a value, worst first. */
  private readonly suspects: { trait: number; character: string; score: number }[];

  constructor(
    private readonly record: TraitRecord,
    private readonly pooled: ReadonlyMap<Trait, number>,
  ) {
    this.suspects = [...new Set([...record.bad.keys(), ...pooled.keys()])]
      .filter(isCharacter)
      .map((trait) => ({
        trait,
        character: trait === FOREIGN ? '' : String.fromCharCode(trait),
        score: this.score(trait),
      }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
  }

  private score(trait: Trait, leftOut?: Example): number {
    const { record } = this;
    const bad = (record.bad.get(trait) ?? 0) - (leftOut && removes(leftOut, trait) ? 1 : 0);
    const good = record.good(trait) - (leftOut?.truth && traitsOf(leftOut.truth).has(trait) ? 1 : 0);
    const stances = this.pooled.get(trait);
    const elsewhere = stances === undefined ? 0 : OTHER_COLUMN * Math.max(0, stances - record.stance(trait));
    return bad + elsewhere > 0 ? Math.log((bad + elsewhere + 0.5) / (good + 0.5)) : -Math.log(1 + good);
  }

  /** `own` is the cell's own label, which is left out. */
  of(value: Value, own?: Example): BlameScores {
    let character = 0;
    let blamedCharacter = '';
    for (const suspect of this.suspects) {
      if (suspect.trait === FOREIGN ? !isForeign(value.text) : !value.text.includes(suspect.character))
        continue;
      const score = own ? this.score(suspect.trait, own) : suspect.score;
      if (score > character) {
        character = score;
        blamedCharacter = suspect.character;
      }
      if (!own) break;
    }
    const shape = Math.max(MIN_SHAPE_BLAME, this.score(shapeTrait(value), own));
    return { value: this.score(value.text, own), shape, character, blamedCharacter };
  }

  timesWrong = (value: Value): number => this.record.bad.get(value.text) ?? 0;
  timesRight = (value: Value): number => this.record.good(value.text);
  isShapeBlamed = (value: Value): boolean => this.record.bad.has(shapeTrait(value));
  isShapeOnlyWrong = (value: Value): boolean =>
    this.isShapeBlamed(value) && this.record.good(shapeTrait(value)) === 0;
}
