import { nearWordFinder } from '@emend/text';
import { memo } from '../memo';
import { cased, casingOf } from '../writing/casing';

/** Ordinary English words, in American and British spellings. Names are not among them. */
export interface Words {
  /** In any case. */
  has(word: string): boolean;
  /** The one common word that a non-word is a single edit from, in the same case. */
  mend(word: string): string | undefined;
}

const REMEMBERED_WORDS = 50_000;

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

async function load(): Promise<Words> {
  const { COMMON, RARE } = await import('./word-lists');
  const lists = [...COMMON, ...RARE];
  let nearWordsOf: ReturnType<typeof nearWordFinder> | undefined;
  const has = memo((word: string) => {
    const small = word.toLowerCase();
    return lists.some((list) => holds(list, small));
  }, REMEMBERED_WORDS);
  return {
    has,
    mend(word) {
      if (word === '' || has(word)) return undefined;
      nearWordsOf ??= nearWordFinder(COMMON[0].concat(...COMMON.slice(1)));
      const near = nearWordsOf(word.toLowerCase());
      return near.length === 1
        ? cased(near[0], word[0] === word[0].toLowerCase() ? 'lower' : casingOf(word))
        : undefined;
    },
  };
}

let loaded: Promise<Words> | undefined;

export function loadWords(): Promise<Words> {
  loaded ??= load();
  return loaded;
}
