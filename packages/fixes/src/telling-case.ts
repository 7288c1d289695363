import { groupBy } from '@emend/table';

/** Units as their standards write them, in which case tells milli from mega, and bits from bytes. */
const UNIT =
  /^(?:[pnμmckMGTP]?(?:Wh?|VA?|Ah?|Hz|J|N|Nm|Pa|Ω|F|Sv|Gy|eV|bar)|[pnμmckM]?[mgL]|[pnμm]?[sSM]|[kMGTP]i?[bB](?:ps)?|[cC]al)$/;
/** Letters and digits in which a capital follows a small letter, as in a key or a short link. */
const CODE = /^(?=.*\d)[A-Z\d]*[a-z][a-z\d]*[A-Z]/;
/** A code; or else a word, which must follow a number if it is a single letter. */
const WORDS = /(?=[A-Za-z\d]*[A-Za-z]\d)[A-Za-z\d]{6,}|\p{L}{2,}|(?<=\d\s?)\p{L}/gu;

/** What a word is, if its case is meant. "MG" and "mw" are not units, but careless spellings of some. */
function meaningOf(word: string): string | undefined {
  const unit = word.replace(/^K/, 'k').replace(/^(.?)l$/, '$1L');
  if (UNIT.test(unit)) return unit;
  return CODE.test(word) ? word : undefined;
}

/**
 * Parts a group of spellings where a word has two meanings by its case, as in "5 mW" and "5 MW". A careless spelling of
 * such a word could be either, and so joins neither.
 */
export function partByCase<Spelling>(
  spellings: Spelling[],
  textOf: (spelling: Spelling) => string,
): Spelling[][] {
  const wordsIn = (spelling: Spelling) => textOf(spelling).normalize('NFKC').match(WORDS) ?? [];
  const words = new Set<string>();
  for (const spelling of spellings) for (const word of wordsIn(spelling)) words.add(word);
  if ([...words].filter(meaningOf).length < 2) return [spellings];
  const forms = groupBy(words, (word) => word.toLowerCase());
  const telling = new Set(
    [...forms.values()]
      .filter((alike) => new Set(alike.flatMap((word) => meaningOf(word) ?? [])).size > 1)
      .flat(),
  );
  const keyOf = (spelling: Spelling) =>
    wordsIn(spelling)
      .filter((word) => telling.has(word))
      .map((word) => meaningOf(word) ?? '?')
      .join();
  return [...groupBy(spellings, keyOf).values()];
}
