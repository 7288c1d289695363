import { editScript, foldLetters } from '@emend/text';

/** A sentence that offers the nearest of some names, with a space before it. Empty if none is near. */
export function didYouMean(typed: string, names: readonly string[], write = (name: string) => name): string {
  const folded = foldLetters(typed);
  const limit = Math.min(3, Math.ceil(folded.length / 3));
  const [nearest] = names
    .map((name) => ({ name, edits: editScript(foldLetters(name), folded, limit)?.length ?? Infinity }))
    .filter(({ edits }) => edits <= limit)
    .sort((a, b) => a.edits - b.edits);
  return nearest ? ` Did you mean ${write(nearest.name)}?` : '';
}
