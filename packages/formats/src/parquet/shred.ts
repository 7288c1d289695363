import type { SchemaElement, SchemaTree } from 'hyparquet';
import type { Leaf } from './write-leaf';

const pathsOf = ({ element, children }: SchemaTree): SchemaElement[][] =>
  children.length === 0 ? [[element]] : children.flatMap(pathsOf).map((path) => [element, ...path]);

/**
 * Splits nested values into their leaves, as in the Dremel paper (Melnik and others, 2010). A group is an object, and
 * a repeated field an array. Hyparquet's own splitting takes only lists and maps of the newest shape.
 */
export function shred(field: SchemaTree, rows: readonly unknown[]): Leaf[] {
  return pathsOf(field).map((path) => {
    const leaf = {
      path,
      values: [] as unknown[],
      definitionLevels: [] as number[],
      repetitionLevels: [] as number[],
    };
    const add = (value: unknown, defined: number, repeated: number) => {
      if (value !== null) leaf.values.push(value);
      leaf.definitionLevels.push(defined);
      leaf.repetitionLevels.push(repeated);
    };
    const visit = (value: unknown, depth: number, defined: number, repeated: number, lists: number) => {
      const { repetition_type } = path[depth];
      const isList = repetition_type === 'REPEATED';
      const items = isList ? (value as unknown[]) : value === null ? [] : [value];
      if (items.length === 0) add(null, defined, repeated);
      for (const [index, item] of items.entries()) {
        const levels = [
          defined + Number(repetition_type !== 'REQUIRED'),
          index === 0 ? repeated : lists + 1,
        ] as const;
        if (depth + 1 === path.length) add(item, ...levels);
        else
          visit(
            (item as Record<string, unknown>)[path[depth + 1].name],
            depth + 1,
            ...levels,
            lists + Number(isList),
          );
      }
    };
    for (const row of rows) visit(row, 0, 0, 0, 0);
    return leaf;
  });
}
