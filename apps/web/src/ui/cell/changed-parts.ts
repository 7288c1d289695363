import { diffChars } from 'diff';

export interface Part {
  readonly start: number;
  readonly text: string;
  readonly isChanged: boolean;
}

const MAX_EDITS = 200;
/** More separate changes than this read as confetti, so the values are then shown as wholly different. */
const MAX_STRETCHES = 4;
/** Of the shorter value. Unrelated words often share half their letters by chance. */
const MIN_KEPT = 0.6;

/** Each side of a change, cut into what stays and what does not. */
export function changedParts(before: string, after: string): { before: Part[]; after: Part[] } {
  const edits = diffChars(before, after, { maxEditLength: MAX_EDITS }) ?? [];
  const kept = edits.filter(({ added, removed }) => !added && !removed);
  const keptLength = kept.reduce((sum, { value }) => sum + value.length, 0);
  const isReadable =
    kept.length <= MAX_STRETCHES && keptLength > MIN_KEPT * Math.min(before.length, after.length);
  const side = (value: string, other: 'added' | 'removed'): Part[] => {
    if (!isReadable) return [{ start: 0, text: value, isChanged: true }];
    let end = 0;
    return edits
      .filter((edit) => !edit[other])
      .map(({ value: text, added, removed }) => {
        end += text.length;
        return { start: end - text.length, text, isChanged: added || removed };
      });
  };
  return { before: side(before, 'added'), after: side(after, 'removed') };
}
