import type { Column } from '../table';
import { extendOrder, orderCodes } from './filing-order';
import { measure, type Scale } from './measure';
import { shapesOf } from './shape';
import { forEachCandidate, signatures } from './signature';

type Numbers = Uint8Array | Float64Array;

function blanksOf(values: readonly string[]): Uint8Array {
  const blanks = new Uint8Array(values.length);
  for (let code = 0; code < values.length; code++) if (values[code].trim() === '') blanks[code] = 1;
  return blanks;
}

function measuresOf(values: readonly string[], scale: Scale): Float64Array {
  const measures = new Float64Array(values.length);
  for (let code = 0; code < values.length; code++) measures[code] = measure(values[code], scale);
  return measures;
}

/**
 * What follows from a column's distinct values, by code, each worked out when first asked for. Edits only append
 * values, so an edited column's dictionary takes the facts of its `base` and works out those of the new values alone.
 */
export class Dictionary {
  private readonly facts = new Map<string, unknown>();

  constructor(
    readonly values: readonly string[],
    private readonly base?: Dictionary,
  ) {}

  private once<Fact>(name: string, derive: () => Fact): Fact {
    if (!this.facts.has(name)) this.facts.set(name, derive());
    return this.facts.get(name) as Fact;
  }

  private byValue<Facts extends Numbers>(name: string, derive: (values: readonly string[]) => Facts): Facts {
    return this.once(name, () => {
      if (!this.base) return derive(this.values);
      const known = this.base.byValue(name, derive);
      const added = derive(this.values.slice(this.base.values.length));
      const all = new (known.constructor as new (length: number) => Facts)(known.length + added.length);
      all.set(known);
      all.set(added, known.length);
      return all;
    });
  }

  /** 1 for a value that is empty, or all white space. */
  blanks(): Uint8Array {
    return this.byValue('blanks', blanksOf);
  }

  measures(scale: Scale): Float64Array {
    return this.byValue(scale, (values) => measuresOf(values, scale));
  }

  /** A column with a row for each code. */
  shapes(): Column {
    return this.once('shapes', () => shapesOf(this.values, this.base?.shapes()));
  }

  /** The codes, with numbers by size and then text as a person would file it. */
  order(): Uint32Array {
    return this.once('order', () =>
      this.base ? extendOrder(this.base.order(), this.values) : orderCodes(this.values),
    );
  }

  /** 1 for each value that contains `text`, whatever its case. Those that `wanted` has as 0 are not read. */
  containing(text: string, wanted?: Uint32Array): Uint8Array {
    const { values } = this;
    const needle = text.toLowerCase();
    const hits = new Uint8Array(values.length);
    function read(code: number) {
      if (wanted && wanted[code] === 0) return;
      // Many hits need no lowering to show it.
      if (values[code].includes(needle) || values[code].toLowerCase().includes(needle)) hits[code] = 1;
    }
    const signed = this.base ?? this;
    forEachCandidate(
      signed.once('signatures', () => signatures(signed.values)),
      text,
      read,
    );
    for (let code = signed.values.length; code < values.length; code++) read(code);
    return hits;
  }
}

export interface IndexedColumn {
  readonly codes: Uint32Array;
  readonly dictionary: Dictionary;
}

const dictionaries = new WeakMap<readonly string[], Dictionary>();

function startsWith(values: readonly string[], first: readonly string[]): boolean {
  for (let code = 0; code < first.length; code++) if (values[code] !== first[code]) return false;
  return true;
}

/** The dictionary lives as long as the column's values. `before` is the column that this one was made from by edits. */
export function indexColumn({ values, codes }: Column, before?: Column): IndexedColumn {
  let dictionary = dictionaries.get(values);
  if (!dictionary) {
    const isEdited = before && before.values !== values && startsWith(values, before.values);
    dictionary = new Dictionary(values, isEdited ? indexColumn(before).dictionary : undefined);
    dictionaries.set(values, dictionary);
  }
  return { codes, dictionary };
}
