import { type Edit, editScript, MAX_EDITS } from '../edit-script';
import { quote } from '../phrases';
import type { RuleKind } from './string-rule';

export function replacementTitle(from: string, to: string): string {
  if (from === '') return `Fill blanks with ${quote(to)}`;
  return to === '' ? `Remove ${quote(from)}` : `Replace ${quote(from)} with ${quote(to)}`;
}

/** Joins edits that touch. */
function stretchesOf(edits: readonly Edit[]): Edit[] {
  const stretches: Edit[] = [];
  for (const edit of edits) {
    const last = stretches.at(-1);
    if (last && last.at + last.to.length === edit.at) {
      stretches[stretches.length - 1] = { at: last.at, from: last.from + edit.from, to: last.to + edit.to };
    } else stretches.push(edit);
  }
  return stretches;
}

/** Replaces a stretch wherever it occurs: bare, or only beside the character that stood before or after it. */
export const replacementRules: RuleKind = (wrong, right) => {
  // These are the edits that spoiled the value, so each rule undoes one.
  const stretches = stretchesOf(editScript(right, wrong, Math.min(MAX_EDITS, wrong.length)) ?? []);
  const lost = stretches.reduce((sum, { from }) => sum + from.length, 0);
  if (right === '' || 2 * lost > right.length) return [];
  return stretches.flatMap(({ at, from: good, to: bad }) => {
    const [before, after] = [wrong.charAt(at - 1), wrong.charAt(at + bad.length)];
    return [
      [bad, good],
      [before + bad, before + good],
      [bad + after, good + after],
    ]
      .filter(([from, to]) => from !== '' && from.isWellFormed() && to.isWellFormed())
      .map(([from, to]) => ({
        key: `replace ${JSON.stringify([from, to])}`,
        title: replacementTitle(from, to),
        apply: (text: string) => (text.includes(from) ? text.split(from).join(to) : undefined),
      }));
  });
};
