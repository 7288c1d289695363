import { describeRule, type Rule } from '@emend/rules';
import { preview } from '../../plain-words';
import type { TableHead } from '../../platform/table/head';
import { placeOf } from './visible-rules';

/** What a rule demands, in a sentence, and a name for it: its author's, or else a short one made from that. */
export function wordRule(
  tables: readonly TableHead[],
  { tableId, definition, ownName }: { tableId: string; definition: Rule; ownName?: string | null },
) {
  const titleOf = (id: number) => {
    const { table, column } = placeOf(tables, id);
    return table.id === tableId ? column.title : `${column.title} in ${table.name}`;
  };
  const sentence = describeRule(definition, titleOf);
  const short =
    definition.kind === 'dependency' && definition.where.length === 0
      ? `${definition.left.map(titleOf).join(', ')} → ${titleOf(definition.right)}`
      : sentence;
  return { name: ownName ?? preview(short), sentence };
}
