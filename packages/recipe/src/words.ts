import { figure, listed, quote } from '@emend/text';

const MOST_NAMED = 4;

/** “a”, “b” and “c”. Of a long list, the first few. */
export function quoteAll(items: readonly string[], word: 'and' | 'or' = 'and'): string {
  const named = items.length > MOST_NAMED ? items.slice(0, MOST_NAMED - 1) : items;
  const others = named.length < items.length ? [`${figure(items.length - named.length)} others`] : [];
  return listed([...named.map((item) => quote(item)), ...others], word);
}
