import { RULE_KINDS, type Rule, ruleSchema } from '@emend/rules/schema';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import type { RulesTable } from '@/features/cleaning/rules/use-rules-table';
import type { ShownRule } from '@/features/cleaning/rules/with-rule';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { FilterEditor } from '@/features/tables/selection/filter-editor';
import { Button, LinkButton } from '@/ui/button';
import { call } from '@/ui/call';
import { optionsOf, SelectField, TextField } from '@/ui/fields';
import { Page } from '@/ui/page';
import { useAction } from '@/ui/use-action';
import { useForm } from '@/ui/use-form';
import { useSettledQuery } from '@/ui/use-settled-query';
import { blankRule } from './blank-rule';
import { KindFields } from './kind-fields';
import { PreviewPanel } from './preview-panel';
import { ValuesField } from './value-fields';

const PREVIEW_WAIT_MS = 250;

const KIND_HINTS: Record<Rule['kind'], string> = {
  required: 'Every row has a value.',
  unique: 'A value, or a combination of values, occurs only once.',
  type: 'Every value is a number, date, e-mail address, URL or UUID.',
  pattern: 'Every value has a given shape.',
  range: 'Every number or date lies within limits.',
  length: 'No value is too short or too long.',
  allowedValues: 'Every value is on a short list.',
  lookup: 'Every value is listed in another table, and agrees with what that table says.',
  comparison: 'In every row, one column stands in a given order to another.',
  dependency: 'Some columns determine another, as a postcode does a town.',
  denial: 'A denial constraint, such as that nobody earns more than another and pays less tax.',
};

const BLANK_OPTIONS = [
  { value: 'skip', label: 'Is skipped' },
  { value: 'flag', label: 'Breaks the rule' },
] as const;

function ScopeFields({
  table,
  rule,
  onChange,
}: {
  table: RulesTable;
  rule: Rule;
  onChange: (rule: Rule) => void;
}) {
  return (
    <>
      <fieldset className="min-w-0">
        <legend className="mb-1 font-medium">Applies to</legend>
        <FilterEditor
          columns={table.columns}
          value={rule.where}
          onChange={(where) => onChange({ ...rule, where })}
        />
      </fieldset>
      <div className="grid gap-3 sm:grid-cols-2">
        <SelectField
          label="A blank"
          hint="An empty cell, or one with only spaces."
          disabled={rule.kind === 'required'}
          options={BLANK_OPTIONS}
          value={rule.blanks}
          onChange={(blanks) => rule.kind !== 'required' && onChange({ ...rule, blanks })}
        />
        <ValuesField
          label="Also counts as blank"
          hint="One to a line, such as N/A."
          value={rule.missingValues}
          onChange={(missingValues) => onChange({ ...rule, missingValues })}
        />
      </div>
    </>
  );
}

export function RuleForm({ table, edited }: { table: RulesTable; edited?: ShownRule }) {
  const { href, tables } = useDataset();
  const router = useRouter();
  const tableId = table.id;
  // The version at which the edit began, so that it cannot overwrite one that came after.
  const [basedOn] = useState(edited && { ruleId: edited.id, number: edited.number });
  const save = useAction({
    mutationFn: ({ name, rule }: { name: string; rule: Rule }) =>
      call('saveRule', { tableId, basedOn, name: name.trim() || undefined, definition: rule }),
    retry: false,
    onSuccess: ({ ruleId }) => router.replace(`${href}/rules/${ruleId}`),
  });
  const form = useForm(
    { name: edited?.ownName ?? '', rule: edited?.definition ?? blankRule('required', table, tables) },
    save.mutateAsync,
  );
  const { value: rule, onChange: setRule } = form.field('rule');
  const { data: definition, error } = ruleSchema.safeParse(rule);
  const preview = useSettledQuery(
    'previewRule',
    definition ? { tableId, definition } : null,
    PREVIEW_WAIT_MS,
  );
  const canSave = preview.isCurrent && preview.data?.violations.counts && !save.isPending && !save.isSuccess;
  return (
    <>
      <Page
        title={`${edited ? 'Edit a rule of' : 'New rule for'} ${table.name}`}
        text={
          basedOn &&
          `This makes version ${basedOn.number + 1}. Earlier flags and repairs keep the version that they came from.`
        }
      >
        <div className="-mt-3 flex flex-col gap-5">
          <SelectField
            label="Kind"
            hint={KIND_HINTS[rule.kind]}
            options={optionsOf(RULE_KINDS)}
            value={rule.kind}
            onChange={(kind) => setRule(blankRule(kind, table, tables, rule))}
          />
          <KindFields key={rule.kind} {...{ table, rule }} onChange={setRule} />
          <hr />
          <ScopeFields {...{ table, rule }} onChange={setRule} />
          <TextField
            label="Name"
            hint="Optional."
            maxLength={200}
            placeholder={preview.data?.name}
            {...form.field('name')}
          />
        </div>
      </Page>
      <PreviewPanel lack={error?.issues[0].message} preview={preview}>
        <LinkButton href={edited ? `${href}/rules/${edited.id}` : `${href}/rules?table=${tableId}`}>
          Cancel
        </LinkButton>
        <Button look="primary" hotkey="mod+enter" disabled={!canSave} onClick={form.submit}>
          Save rule
        </Button>
      </PreviewPanel>
    </>
  );
}
