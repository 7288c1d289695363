import { judgedColumns, type Predicate, type Rule, type RuleOf } from '@emend/rules/schema';
import type { RulesTable } from '@/features/cleaning/rules/use-rules-table';

export const NUMBER = { type: 'number', format: '1234.5' } as const;

export const samePredicate = (column: number): Predicate => ({
  left: column,
  operator: 'equal',
  right: column,
  as: { type: 'text' },
});

/** The first of these columns that the other table has too, with its namesake. Failing that, any pair. */
export function likeliestPair(columns: RulesTable['columns'], other: RulesTable) {
  for (const { id: column, title } of columns) {
    const namesake = other.columns.find(
      (theirs) => theirs.id !== column && theirs.title.toLowerCase() === title.toLowerCase(),
    );
    if (namesake) return { column, reference: namesake.id };
  }
  return columns.length > 0 ? { column: columns[0].id, reference: other.columns[0].id } : undefined;
}

/** Keys on `column` or, if only others have namesakes, on one of those. */
export function blankLookup(
  table: RulesTable,
  other: RulesTable,
  column: number,
): Pick<RuleOf<'lookup'>, 'keys' | 'agree'> {
  const key = likeliestPair(
    table.columns.toSorted((a, b) => Number(b.id === column) - Number(a.id === column)),
    other,
  );
  return { keys: key ? [key] : [], agree: [] };
}

/** Where a form for this kind starts. It keeps the column, condition and blanks of what was being written. */
export function blankRule(
  kind: Rule['kind'],
  table: RulesTable,
  tables: readonly RulesTable[],
  before?: Rule,
): Rule {
  const column = (before && judgedColumns(before)[0]) ?? table.columns[0].id;
  const second = table.columns.find(({ id }) => id !== column)?.id ?? column;
  const common = {
    where: before?.where ?? [],
    missingValues: before?.missingValues ?? [],
    blanks: 'skip' as const,
  };
  switch (kind) {
    case 'required':
      return { kind, column, ...common, blanks: 'flag' };
    case 'unique':
      return { kind, columns: [], ...common, blanks: 'flag' };
    case 'type':
    case 'range':
      return { kind, column, as: NUMBER, ...common };
    case 'pattern':
      return { kind, column, pattern: '', ...common };
    case 'length':
      return { kind, column, ...common };
    case 'allowedValues':
      return { kind, column, values: [], ...common };
    case 'lookup': {
      const others = tables.filter(({ id, columns }) => id !== table.id && columns.length > 0);
      const other = others.find(({ isReference }) => isReference) ?? others[0] ?? table;
      return { kind, ...blankLookup(table, other, column), ...common };
    }
    case 'comparison':
      return { kind, left: column, operator: 'atMost', right: second, as: NUMBER, ...common };
    case 'dependency':
      return { kind, left: [], right: second, ...common };
    case 'denial':
      return { kind, predicates: [samePredicate(column)], ...common };
  }
}
