import { useQuery } from '@tanstack/react-query';
import { TableIcon } from 'lucide-react';
import { useState } from 'react';
import { blankLookup, likeliestPair } from '@/features/cleaning/rules/form/blank-rule';
import { PairsField } from '@/features/cleaning/rules/form/pairs-field';
import type { RulesTable } from '@/features/cleaning/rules/use-rules-table';
import { ColumnsField } from '@/features/tables/selection/column-fields';
import { useTableState } from '@/features/tables/table/table-context';
import { LinkButton } from '@/ui/button';
import { query } from '@/ui/call';
import { SelectField } from '@/ui/fields';
import { Empty, Pending } from '@/ui/states';
import { freeName } from '../names';
import { StepFrame } from '../step-frame';
import type { FormProps } from '../use-step-draft';

function Fields({ draft, column, own, tables }: FormProps & { own: RulesTable; tables: RulesTable[] }) {
  function startWith(other: RulesTable) {
    const pairs = blankLookup(own, other, column.id).keys;
    const value = other.columns.find(({ id }) => id !== pairs[0].reference);
    return { other, pairs, valueIds: value ? [value.id] : [] };
  }
  const [choice, setChoice] = useState(() => startWith(tables[0]));
  const { other, pairs, valueIds } = choice;
  const named: { title: string }[] = [];
  for (const { id, title } of other.columns)
    if (valueIds.includes(id)) named.push({ title: freeName(title, [...draft.columns, ...named]) });
  const unused = draft.columns.filter(({ id }) => !pairs.some(({ column }) => column === id));
  return (
    <StepFrame
      draft={draft}
      action="Look up"
      prompt="Choose how to find the row, and the columns to bring."
      step={
        pairs.length > 0 && valueIds.length > 0
          ? {
              kind: 'lookUp',
              keys: draft.titlesOf(pairs.map(({ column }) => column)),
              into: named.map(({ title }) => title),
              tableId: other.id,
              keyIds: pairs.map(({ reference }) => reference),
              valueIds,
            }
          : null
      }
    >
      <div className="grid gap-x-6 gap-y-3 sm:grid-cols-[1fr_2fr]">
        <SelectField
          label="Look up in"
          autoFocus
          options={tables.map(({ name }, value) => ({ value, label: name }))}
          value={tables.findIndex(({ id }) => id === other.id)}
          onChange={(at) => setChoice(startWith(tables[at]))}
        />
        <PairsField
          legend="Find its row by"
          noun="key"
          items={pairs}
          next={likeliestPair(unused, other)}
          onChange={(pairs) => setChoice({ ...choice, pairs })}
          link="is listed under"
          own={draft.columns}
          other={other.columns}
        />
      </div>
      <ColumnsField
        label="Bring"
        columns={other.columns}
        value={valueIds}
        onChange={(valueIds) => setChoice({ ...choice, valueIds })}
      />
    </StepFrame>
  );
}

export function LookUpForm(props: FormProps) {
  const { id: tableId, dataset } = useTableState();
  const status = useQuery(query('getDataset', { datasetId: dataset.id }));
  const own = status.data?.tables.find(({ id }) => id === tableId);
  if (!status.data || !own) return <Pending of={status} />;
  const tables = status.data.tables.filter((table) => table !== own && table.columns.length > 0);
  if (tables.length > 0) return <Fields {...props} {...{ own, tables }} />;
  return (
    <Empty
      icon={<TableIcon />}
      title="This dataset has no other table"
      text="Add the table to look up in, and then come back."
    >
      <LinkButton href={`/datasets/${dataset.id}`}>Open the dataset</LinkButton>
    </Empty>
  );
}
