import { editScript } from '@emend/text';
import { FixError } from './fix';

/** With fewer characters to each typo, the result is another word. */
const CHARACTERS_PER_TYPO = 4;
const LONGEST_PIECE = 4;
const MAX_COMPARISONS = 5_000_000;

/**
 * Keys each text by the first leader of its block that is within reach of it. A text with none becomes a leader, so
 * groups cannot grow by chains of typos.
 *
 * Texts are not all compared. A leader is cut into pieces with a character between them, so that one typo, even a swap,
 * spoils at most one. Of any k + 1 pieces, one then survives k typos, at most k places from where it was. A leader is
 * filed under the k + 1 that have fewest leaders so far, which keeps a common beginning or ending from pairing them all.
 */
export function typoKeyer(maxTypos: number, maxComparisons = MAX_COMPARISONS) {
  const reachOf = (length: number) => Math.min(maxTypos, Math.floor(length / CHARACTERS_PER_TYPO));
  const pieceSize = (length: number) =>
    Math.min(LONGEST_PIECE, Math.floor((length - reachOf(length)) / (reachOf(length) + 1)));
  const leaders: string[] = [];
  const lastComparedWith: number[] = [];
  const shelves = new Map<string, number[]>();
  let [turn, comparisons] = [0, 0];

  function shelvesToSearch(text: string, block: string): number[][] {
    const found: number[][] = [];
    const [smallest, largest] = [-maxTypos, maxTypos].map((more) => text.length + more);
    const sizes = new Set<number>();
    for (let length = Math.max(1, smallest); length <= largest; length++) sizes.add(pieceSize(length));
    for (const size of sizes) {
      for (let place = 0; place + size <= largest; place += size + 1) {
        for (
          let at = Math.max(0, place - maxTypos);
          at <= Math.min(place + maxTypos, text.length - size);
          at++
        ) {
          const shelf = shelves.get(`${block}/${place}/${text.slice(at, at + size)}`);
          if (shelf) found.push(shelf);
        }
      }
    }
    return found;
  }

  function firstLeaderNear(text: string, block: string): number {
    let first = leaders.length;
    turn++;
    for (const shelf of shelvesToSearch(text, block)) {
      for (const leader of shelf) {
        if (leader >= first) break;
        if (lastComparedWith[leader] === turn) continue;
        lastComparedWith[leader] = turn;
        if (++comparisons > maxComparisons) {
          throw new FixError(
            'Too many of these values are nearly alike to compare them all. Narrow the view first.',
          );
        }
        if (editScript(leaders[leader], text, reachOf(leaders[leader].length))) first = leader;
      }
    }
    return first;
  }

  function addLeader(text: string, block: string): void {
    const size = pieceSize(text.length);
    const names: string[] = [];
    for (let place = 0; place + size <= text.length; place += size + 1)
      names.push(`${block}/${place}/${text.slice(place, place + size)}`);
    names.sort((a, b) => (shelves.get(a)?.length ?? 0) - (shelves.get(b)?.length ?? 0));
    for (const name of names.slice(0, reachOf(text.length) + 1))
      shelves.get(name)?.push(leaders.length) ?? shelves.set(name, [leaders.length]);
    leaders.push(text);
    lastComparedWith.push(0);
  }

  return (text: string, block: string): string => {
    if (text === '') return text;
    const leader = firstLeaderNear(text, block);
    if (leader === leaders.length) addLeader(text, block);
    return leaders[leader];
  };
}
