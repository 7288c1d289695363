import type { Watch } from '../method';
import type { PairAnswer, RowPair } from './answers';
import type { Finder } from './finder';

/** Asks about one pair at a time, each chosen in the light of all earlier answers, until `count`, the last pair or 'stop'. */
export async function askInSequence(
  finder: Finder,
  count: number,
  ask: (rows: RowPair, answersSoFar: readonly PairAnswer[]) => Promise<PairAnswer['verdict'] | 'stop'>,
  watch?: Watch,
): Promise<PairAnswer[]> {
  let answers: PairAnswer[] = [];
  while (answers.length < count) {
    const [rows] = await finder.nextPairs(answers, 1, watch);
    if (rows === undefined) break;
    const verdict = await ask(rows, answers);
    if (verdict === 'stop') break;
    answers = [...answers, { rows, verdict }];
  }
  return answers;
}
