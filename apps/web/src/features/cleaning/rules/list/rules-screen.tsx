'use client';

import { useQuery } from '@tanstack/react-query';
import { Plus, Table2 } from 'lucide-react';
import { type RulesTable, useRulesTable } from '@/features/cleaning/rules/use-rules-table';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { LinkButton } from '@/ui/button';
import { followed } from '@/ui/call';
import { SelectField } from '@/ui/fields';
import { Page, Placeholder } from '@/ui/page';
import { Pending } from '@/ui/states';
import { ReferenceTables } from './reference-tables';
import { RuleList } from './rule-list';
import { SchemaMenu } from './schema-menu';
import { Suggestions } from './suggestions';

function Rules({ table, canWrite }: { table: RulesTable; canWrite: boolean }) {
  const rules = useQuery(followed('listRules', { tableId: table.id }));
  if (!rules.data) return <Pending of={rules} />;
  return (
    <>
      {rules.data.length > 0 ? (
        <RuleList rules={rules.data} />
      ) : (
        <Placeholder>
          {table.name} has no rules yet.{' '}
          {canWrite
            ? 'Write one, adopt a suggestion or import a Table Schema.'
            : 'A domain expert can write them.'}
        </Placeholder>
      )}
      {canWrite && <Suggestions tableId={table.id} />}
      <ReferenceTables />
    </>
  );
}

export function RulesScreen() {
  const { href, tables, can } = useDataset();
  const [table, chooseTable] = useRulesTable();
  const canWrite = can.includes('writeRules');
  const actions = (
    <div className="flex flex-wrap items-center gap-2">
      {tables.length > 1 && (
        <SelectField
          hideLabel
          label="Table"
          className="w-full sm:w-44"
          options={tables.map(({ id, name }) => ({ value: id, label: name }))}
          value={table.id}
          onChange={chooseTable}
        />
      )}
      <LinkButton href={`/tables/${table.id}`}>
        <Table2 />
        Open table
      </LinkButton>
      {canWrite && (
        <LinkButton look="primary" hotkey="n" href={`${href}/rules/new?table=${table.id}`}>
          <Plus />
          New rule
        </LinkButton>
      )}
      <SchemaMenu {...{ table, canWrite }} />
    </div>
  );
  return (
    <Page
      title="Rules"
      text="What a table must satisfy. Rules warn of bad edits, and find errors in jobs."
      actions={actions}
    >
      <Rules key={table.id} {...{ table, canWrite }} />
    </Page>
  );
}
