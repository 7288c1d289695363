import { type Known, mapByName, type Target } from '@emend/core/map-by-name';

/** Where each column of a file probably goes: by its name, and failing that by its place. */
export function guessMapping(headers: readonly string[], known: Known): Target[] {
  const mapping = mapByName(headers, known);
  return mapping.map((target, place) => {
    const id = known.columns.at(place)?.id;
    return target ?? (id === undefined || mapping.includes(id) ? 'new' : id);
  });
}
