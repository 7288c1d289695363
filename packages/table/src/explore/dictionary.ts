import { type Column, isBlank, textsOf } from '../table';
import type { Texts } from '../texts';
import { orderCodes } from './filing-order';
import { inTurns } from './in-turns';
import type { Ruler } from './measure';
import { orderByMeasure } from './measured-order';
import { shapesOf } from './shape';
import { findCandidates, signTexts } from './signature';

/** Works out a fact about all the texts, given the same about the first of them. */
type Derive<Fact> = (texts: Texts, known?: Fact) => Promise<Fact>;

function byValue<Facts extends Uint16Array | Float64Array>(
  Numbers: new (length: number) => Facts,
  factOf: (value: string) => number,
): Derive<Facts> {
  return async (texts, known) => {
    const facts = new Numbers(texts.length);
    if (known) facts.set(known);
    await inTurns(known?.length ?? 0, texts.length, (start, end) => {
      for (let code = start; code < end; code++) facts[code] = factOf(texts.at(code));
    });
    return facts;
  };
}

const findBlanks: Derive<{ codes: number[]; readCount: number }> = async (texts, known) => {
  const codes = known?.codes.slice() ?? [];
  await inTurns(known?.readCount ?? 0, texts.length, (start, end) => {
    for (let code = start; code < end; code++) if (isBlank(texts.at(code))) codes.push(code);
  });
  return { codes, readCount: texts.length };
};

const HASH_BITS = 16;

function shortHash(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
  return hash >>> (32 - HASH_BITS);
}

function findCodes(texts: Texts, hashes: Uint16Array, values: readonly string[]): Map<string, number> {
  const wanted = new Set(values);
  const isWanted = new Uint8Array(1 << HASH_BITS);
  for (const value of wanted) isWanted[shortHash(value)] = 1;
  const codes = new Map<string, number>();
  for (let code = 0; code < hashes.length; code++) {
    if (isWanted[hashes[code]] && wanted.has(texts.at(code))) codes.set(texts.at(code), code);
  }
  return codes;
}

/**
 * What follows from a column's distinct values, by code, each worked out in turns when first asked for. Edits only append
 * values, so an edited column's dictionary takes over what is known, and works out the facts of the new values alone.
 */
export class Dictionary {
  private readonly facts = new Map<string, Promise<unknown>>();
  /** The last that was made from this one. The next edit most likely follows it. */
  private lastEdited?: Dictionary;
  private measured?: { key: string; order: Promise<Uint32Array> };

  /** `inherited` are facts about more of the first values than `base` has. */
  constructor(
    readonly texts: Texts,
    private readonly base?: Dictionary,
    private readonly inherited = new Map<string, Promise<unknown>>(),
  ) {}

  /** The dictionary of `texts`, which must start with this one's. */
  edited(texts: Texts): Dictionary {
    const last = this.lastEdited ?? this;
    let shared = this.texts.length;
    const most = Math.min(texts.length, last.texts.length);
    while (shared < most && texts.at(shared) === last.texts.at(shared)) shared++;
    const earlier = shared === last.texts.length ? last : this;
    if (earlier.texts.length === texts.length) return earlier;
    this.lastEdited = new Dictionary(texts, this, new Map([...earlier.inherited, ...earlier.facts]));
    return this.lastEdited;
  }

  private fact<Fact>(name: string, derive: Derive<Fact>): Promise<Fact> {
    if (!this.facts.has(name)) {
      const known = (this.inherited.get(name) as Promise<Fact> | undefined) ?? this.base?.fact(name, derive);
      // A column has one ruler at a time, so what another made of it would only take up room.
      const [kind] = name.split('/');
      for (const kept of [this.facts, this.inherited])
        for (const other of kept.keys()) if (other.split('/')[0] === kind) kept.delete(other);
      this.facts.set(name, known?.then((fact) => derive(this.texts, fact)) ?? derive(this.texts));
    }
    return this.facts.get(name) as Promise<Fact>;
  }

  /** The codes of the values that are empty, or all white space. */
  async blanks(): Promise<readonly number[]> {
    return (await this.fact('blanks', findBlanks)).codes;
  }

  measures({ scale, key, measure }: Ruler): Promise<Float64Array> {
    return this.fact(`${scale}/${key}`, byValue(Float64Array, measure));
  }

  /** A column with a row for each code. */
  async shapes(): Promise<IndexedColumn> {
    return indexColumn(await this.fact('shapes', shapesOf));
  }

  /** The codes, with numbers by size and then text as a person would file it. What a ruler can read comes first, by size. */
  order(ruler?: Ruler): Promise<Uint32Array> {
    if (!ruler) return this.fact('order', orderCodes);
    if (this.measured?.key !== ruler.key) {
      const order = Promise.all([this.order(), this.measures(ruler)]).then((both) => orderByMeasure(...both));
      this.measured = { key: ruler.key, order };
    }
    return this.measured.order;
  }

  /** The code of each of these values that there is. */
  async codesOf(values: readonly string[]): Promise<Map<string, number>> {
    if (values.length === 0) return new Map();
    return findCodes(this.texts, await this.fact('hashes', byValue(Uint16Array, shortHash)), values);
  }

  /** The codes of all the values that contain `part`, whatever its case, and of a few more. */
  async candidates(part: string): Promise<Uint32Array> {
    const signatures = await (this.base ?? this).fact('signatures', signTexts);
    return findCandidates(signatures, part, this.texts.length);
  }
}

export interface IndexedColumn {
  readonly codes: Uint32Array;
  readonly dictionary: Dictionary;
}

const dictionaries = new WeakMap<Column, Dictionary>();

/** The dictionary lives as long as the column. If `imported` is given, the column must come from it by `withWrites`. */
export function indexColumn(column: Column, imported = column): IndexedColumn {
  const dictionary =
    dictionaries.get(column) ??
    (column === imported
      ? new Dictionary(textsOf(column))
      : indexColumn(imported).dictionary.edited(textsOf(column)));
  dictionaries.set(column, dictionary);
  return { codes: column.codes, dictionary };
}
