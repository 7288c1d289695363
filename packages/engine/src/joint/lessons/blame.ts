import { isForeign, mix, RELATED } from '@emend/text';
import type { Value } from '../values/value';
import type { Example } from './example';

/** Something that a value may have: its whole text, its shape, or a character. */
interface TraitKind<Trait> {
  of(value: Value): Iterable<Trait>;
  has(value: Value, trait: Trait): boolean;
  /** Whether a wrong value that lost the trait holds that against it. */
  isAtFault(example: Example): boolean;
}

/** As a character, this stands for any that is not ASCII. */
const FOREIGN = '';

const TEXTS: TraitKind<string> = {
  of: ({ text }) => [text],
  has: ({ text }, trait) => text === trait,
  isAtFault: () => true,
};
const SHAPES: TraitKind<number> = {
  of: ({ shape }) => [shape],
  has: ({ shape }, trait) => shape === trait,
  isAtFault: ({ truth }) => truth !== undefined,
};
const CHARACTERS: TraitKind<string> = {
  of: ({ text }) => new Set(isForeign(text) ? [...text, FOREIGN] : text),
  has: ({ text }, trait) => (trait === FOREIGN ? isForeign(text) : text.includes(trait)),
  // When a value is replaced outright, its characters were not the trouble.
  isAtFault: ({ value, truth }) => truth !== undefined && value.resemblanceTo(truth).similarity > RELATED,
};

/** Another column counts as half a correction. */
const OTHER_COLUMN = 0.5;

/** For one kind of trait in one column: the corrections that removed each, and the right values that have it. */
class TraitRecord<Trait> {
  readonly bad = new Map<Trait, number>();
  /** What the other columns hold against each trait. */
  elsewhere: ReadonlyMap<Trait, number> = new Map();
  private readonly goodCounts = new Map<Trait, number>();

  constructor(
    private readonly kind: TraitKind<Trait>,
    private readonly examples: readonly Example[],
    /** Characters are too many to count ahead, and few are ever asked about. */
    private readonly isCountedAhead = true,
  ) {
    for (const example of examples) {
      if (example.truth && isCountedAhead)
        for (const trait of kind.of(example.truth)) this.goodCounts.set(trait, this.good(trait) + 1);
      if (example.verdict !== 'wrong' || !kind.isAtFault(example)) continue;
      for (const trait of kind.of(example.value)) {
        if (!this.keeps(example, trait)) this.bad.set(trait, (this.bad.get(trait) ?? 0) + 1);
      }
    }
  }

  private keeps({ truth }: Example, trait: Trait): boolean {
    return truth !== undefined && this.kind.has(truth, trait);
  }

  /** Every trait that has been counted, for or against. */
  recorded(): Trait[] {
    return [...this.bad.keys(), ...this.elsewhere.keys(), ...this.goodCounts.keys()];
  }

  good(trait: Trait): number {
    let count = this.goodCounts.get(trait);
    if (count !== undefined || this.isCountedAhead) return count ?? 0;
    count = this.examples.filter((example) => this.keeps(example, trait)).length;
    this.goodCounts.set(trait, count);
    return count;
  }

  /** What this column tells the others: 1 if it blames the trait, −½ if it has seen it in right values. */
  stance(trait: Trait): number {
    const good = this.good(trait);
    return (this.bad.get(trait) ?? 0) > good ? 1 : good > 0 ? -0.5 : 0;
  }

  /** The log-odds that a value with this trait is wrong, going by all labels but `leftOut`. */
  score(trait: Trait, leftOut: Example | undefined): number {
    let bad = (this.bad.get(trait) ?? 0) + (this.elsewhere.get(trait) ?? 0);
    let good = this.good(trait);
    if (leftOut && this.keeps(leftOut, trait)) good--;
    else if (
      leftOut?.verdict === 'wrong' &&
      this.kind.has(leftOut.value, trait) &&
      this.kind.isAtFault(leftOut)
    )
      bad--;
    return bad > 0 ? Math.log((bad + 0.5) / (good + 0.5)) : -Math.log(1 + good);
  }
}

/** What one column's labels say of each kind of trait. */
export const recordTraits = (examples: readonly Example[]) => ({
  texts: new TraitRecord(TEXTS, examples),
  shapes: new TraitRecord(SHAPES, examples),
  characters: new TraitRecord(CHARACTERS, examples, false),
});

export type TraitRecords = ReturnType<typeof recordTraits>;

/** What the other columns hold against texts and characters. */
export type SharedBlame = Record<'texts' | 'characters', ReadonlyMap<string, number>>;

function shareTraits(records: readonly TraitRecord<string>[]): Map<string, number>[] {
  const blamed = new Set(
    records.flatMap((record) => [...record.bad.keys()].filter((trait) => record.stance(trait) > 0)),
  );
  const shares = records.map(() => new Map<string, number>());
  for (const trait of blamed) {
    const stances = records.map((record) => record.stance(trait));
    const total = stances.reduce((sum, stance) => sum + stance);
    shares.forEach((share, column) => {
      if (total > stances[column]) share.set(trait, OTHER_COLUMN * (total - stances[column]));
    });
  }
  return shares;
}

/** A text or a character that is wrong in one column, such as a placeholder, is suspect in all. */
export function shareBlame(byColumn: readonly TraitRecords[]): SharedBlame[] {
  const characters = shareTraits(byColumn.map((records) => records.characters));
  return shareTraits(byColumn.map((records) => records.texts)).map((texts, column) => ({
    texts,
    characters: characters[column],
  }));
}

/** Log-odds that a value is wrong, going by each kind of trait alone. */
export interface BlameScores {
  readonly value: number;
  readonly shape: number;
  readonly character: number;
  /** The one that earned `character`. Empty for non-ASCII in general. */
  readonly blamedCharacter: string;
  /** Whether any label has this very value, right or wrong. */
  readonly isLabelled: boolean;
  readonly isShapeOnlyWrong: boolean;
}

/** Most wrong values have a usual shape, so a good one excuses little. */
const MIN_SHAPE_BLAME = -1;

const SKETCHES = 2048;

/** A hash of a few of a text's characters, which rules most texts out for far less than looking them up. */
function sketchOf(text: string): number {
  let hash = text.length;
  const stride = 1 + (text.length >> 2);
  for (let at = text.length - 1; at >= 0; at -= stride) hash = mix(hash, text.charCodeAt(at));
  return hash & (SKETCHES - 1);
}

/** What the labels hold against the values of one column. */
export class Blame {
  /** The characters that count against a value. */
  private readonly suspects: string[];
  /** 1 at the sketch of each text that has a record. */
  private readonly sketched = new Uint8Array(SKETCHES);
  private readonly byShape = new Map<number, BlameScores>();
  private readonly texts: TraitRecord<string>;
  private readonly shapes: TraitRecord<number>;
  private readonly characters: TraitRecord<string>;

  constructor({ texts, shapes, characters }: TraitRecords, shared: SharedBlame) {
    texts.elsewhere = shared.texts;
    characters.elsewhere = shared.characters;
    this.texts = texts;
    this.shapes = shapes;
    this.characters = characters;
    const accused = new Set([...characters.bad.keys(), ...characters.elsewhere.keys()]);
    this.suspects = [...accused].filter((character) => characters.score(character, undefined) > 0);
    for (const text of texts.recorded()) this.sketched[sketchOf(text)] = 1;
  }

  /** `own` is the label of the cell being judged, which is left out. */
  of(value: Value, own: Example | undefined): BlameScores {
    if (own || this.isSingledOut(value)) return this.score(value, own);
    let scores = this.byShape.get(value.shape);
    if (!scores) {
      scores = this.score(value, undefined);
      this.byShape.set(value.shape, scores);
    }
    return scores;
  }

  /** Whether the labels say more of a value than of any other with its shape. */
  isSingledOut(value: Value): boolean {
    for (let at = 0; at < this.suspects.length; at++)
      if (CHARACTERS.has(value, this.suspects[at])) return true;
    return this.sketched[sketchOf(value.text)] === 1;
  }

  private score(value: Value, own: Example | undefined): BlameScores {
    let character = 0;
    let blamedCharacter = '';
    for (let at = 0; at < this.suspects.length; at++) {
      const suspect = this.suspects[at];
      const score = CHARACTERS.has(value, suspect) ? this.characters.score(suspect, own) : 0;
      if (score <= character) continue;
      character = score;
      blamedCharacter = suspect;
    }
    const shape = Math.max(MIN_SHAPE_BLAME, this.shapes.score(value.shape, own));
    const isLabelled = this.timesWrong(value) + this.timesRight(value) > 0;
    const isShapeOnlyWrong = this.isShapeBlamed(value) && this.shapes.good(value.shape) === 0;
    return {
      value: this.texts.score(value.text, own),
      shape,
      character,
      blamedCharacter,
      isLabelled,
      isShapeOnlyWrong,
    };
  }

  /** Whether the labels hold nothing against any value, which is quicker to ask than about each. */
  get isEmpty(): boolean {
    return (
      this.suspects.length + this.texts.bad.size + this.texts.elsewhere.size + this.shapes.bad.size === 0
    );
  }

  timesWrong({ text }: Value): number {
    return this.texts.bad.get(text) ?? 0;
  }

  timesRight({ text }: Value): number {
    return this.texts.good(text);
  }

  isShapeBlamed({ shape }: Value): boolean {
    return this.shapes.bad.has(shape);
  }
}
