import { type Column, isBlank, textsOf } from '../table';
import { MAX_LOOSE, type Texts } from '../texts';
import { inTurns } from './in-turns';
import type { Ruler } from './measure';
import { measureTexts } from './measure-texts';
import { shapesOf } from './shape';
import { inTextTurns, pointAt } from './text-parts';

/** Works out a fact about all the texts, given the same about the first of them. */
type Derive<Fact> = (texts: Texts, known?: Fact) => Promise<Fact>;

const SPACE = 32;
const BYTES_PER_FACT = 8;
/** For up to this many, it is quicker to read the values that edits have added than to index them. */
const FEW_VALUES = 16;

const findBlanks: Derive<{ codes: number[]; readCount: number }> = async (texts, known) => {
  const codes = known?.codes.slice() ?? [];
  await inTextTurns(texts, known?.readCount ?? 0, ({ bytes, starts }, start, end, first) => {
    for (let place = start; place < end; place++) {
      const point = starts[place] < starts[place + 1] ? pointAt(bytes, starts[place]) : SPACE;
      const mayBe = point <= SPACE || (point >= 0x80 && isBlank(String.fromCodePoint(point)));
      if (mayBe && isBlank(texts.at(first + place))) codes.push(first + place);
    }
  });
  return { codes, readCount: texts.length };
};

/**
 * What follows from a column's distinct values, by code, each worked out in turns when first asked for. Edits only append
 * values, so an edited column's dictionary takes over what is known, and works out the facts of the new values alone.
 */
export class Dictionary {
  private readonly facts = new Map<string, Promise<unknown>>();
  /** The last that was made from this one. The next edit most likely follows it. */
  private lastEdited?: Dictionary;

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

  measures(ruler: Ruler): Promise<Float64Array> {
    return this.fact(`${ruler.scale}/${ruler.key}`, (texts, known) => measureTexts(texts, ruler, known));
  }

  /** A column with a row for each code. */
  async shapes(): Promise<IndexedColumn> {
    return indexColumn(await this.fact('shapes', shapesOf));
  }

  /** Fills the index of a long dictionary, which its first `codeOf` would do without giving way. */
  async index(): Promise<void> {
    if (this.base) return this.base.index();
    if (this.texts.length <= MAX_LOOSE) return;
    await this.fact('index', async (texts) => {
      const [part] = texts.parts();
      await inTurns(part.index.count, part.length, (_, end) => part.index.fill(part, end));
    });
  }

  /** The code of each of these values that there is. */
  async codesOf(values: readonly string[]): Promise<Map<string, number>> {
    if (values.length === 0) return new Map();
    await this.index();
    const { texts } = this;
    const codes = values.map((value) =>
      values.length > FEW_VALUES ? texts.codeOf(value) : texts.indexOf(value),
    );
    return new Map(values.flatMap((value, at) => (codes[at] < 0 ? [] : [[value, codes[at]] as const])));
  }

  /** Roughly, of all that has been worked out. */
  get byteLength(): number {
    let bytesPerValue = 0;
    for (const name of this.facts.keys()) bytesPerValue += name === 'blanks' ? 0 : BYTES_PER_FACT;
    return bytesPerValue * this.texts.length;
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

/** The memory that goes with a column that has been explored, besides any that it shares with its `imported`. */
export function derivedBytes(column: Column, imported?: Column): number {
  const own = dictionaries.get(column);
  return !own || (imported && own === dictionaries.get(imported)) ? 0 : own.byteLength;
}
