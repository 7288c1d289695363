import type { RuleOf } from '@emend/rules/schema';
import type { RulesTable } from '@/features/cleaning/rules/use-rules-table';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { SelectField } from '@/ui/fields';
import { blankLookup, likeliestPair } from './blank-rule';
import { PairsField } from './pairs-field';

type Lookup = RuleOf<'lookup'>;

const PARTS = [
  { part: 'keys', legend: 'Find its row by', noun: 'key', link: 'is listed under' },
  { part: 'agree', legend: 'Then check that', noun: 'check', link: 'agrees with' },
] as const;

export function LookupFields({
  table,
  rule,
  onChange,
}: {
  table: RulesTable;
  rule: Lookup;
  onChange: (rule: Lookup) => void;
}) {
  const tables = useDataset().tables.filter(({ columns }) => columns.length > 0);
  const pairs = [...rule.keys, ...rule.agree];
  const other =
    tables.find(({ columns }) => columns.some(({ id }) => id === pairs[0]?.reference)) ?? tables[0];
  const unused = table.columns.filter(({ id }) => !pairs.some(({ column }) => column === id));
  const next = likeliestPair(unused, other);
  return (
    <>
      <SelectField
        label="Look up in"
        options={tables.map(({ id, name, isReference }) => ({
          value: id,
          label: isReference ? `${name} (reference)` : name,
        }))}
        value={other.id}
        onChange={(tableId) =>
          onChange({
            ...rule,
            ...blankLookup(table, tables.find(({ id }) => id === tableId) ?? other, pairs[0]?.column),
          })
        }
      />
      {PARTS.map(({ part, legend, noun, link }) => (
        <PairsField
          key={part}
          {...{ legend, noun, link }}
          items={rule[part]}
          next={next}
          onChange={(items) => onChange({ ...rule, [part]: items })}
          own={table.columns}
          other={other.columns}
        />
      ))}
    </>
  );
}
