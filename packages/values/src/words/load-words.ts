import { slipFinder } from './slips';

/** Ordinary English words, in American and British spellings. Names are not among them. */
export interface Words {
  /** In any case. */
  has(word: string): boolean;
  /** The one common word that a non-word is a single slip from, in the same case. */
  mend(word: string): string | undefined;
}

function holds(sorted: readonly string[], word: string): boolean {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < word) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === word;
}

function inCaseOf(model: string, word: string): string {
  if (model === model.toUpperCase()) return word.toUpperCase();
  return model[0] === model[0].toLowerCase() ? word : word[0].toUpperCase() + word.slice(1);
}

async function load(): Promise<Words> {
  const { COMMON, RARE } = await import('./word-lists');
  const lists = [...COMMON, ...RARE];
  let slipsOf: ReturnType<typeof slipFinder> | undefined;
  const has = (word: string) => {
    const small = word.toLowerCase();
    return lists.some((list) => holds(list, small));
  };
  return {
    has,
    mend(word) {
      if (word === '' || has(word)) return undefined;
      slipsOf ??= slipFinder(COMMON[0].concat(...COMMON.slice(1)));
      const near = slipsOf(word.toLowerCase());
      return near.length === 1 ? inCaseOf(word, near[0]) : undefined;
    },
  };
}

let loaded: Promise<Words> | undefined;

export function loadWords(): Promise<Words> {
  loaded ??= load();
  return loaded;
}
