import { COMPARISONS, type Predicate, type Rule, type RuleOf } from '@emend/rules/schema';
import type { RulesTable } from '@/features/cleaning/rules/use-rules-table';
import { type ColumnChoice, ColumnField, ColumnsField } from '@/features/tables/selection/column-fields';
import { AS_TYPED, NumberField, SelectField, TextField } from '@/ui/fields';
import { samePredicate } from './blank-rule';
import { LinesField } from './lines-field';
import { LookupFields } from './lookup-fields';
import { BoundField, TypeFields, ValuesField } from './value-fields';

const OPERATOR_OPTIONS = Object.entries(COMPARISONS).map(([value, words]) => ({
  value: value as Predicate['operator'],
  label: `is ${words}`,
}));

function PredicateFields<Value extends Predicate>(props: {
  labels: [left: string, right: string];
  columns: readonly ColumnChoice[];
  value: Value;
  onChange: (value: Value) => void;
}) {
  const { labels, columns, value } = props;
  const change = (changes: Partial<Predicate>) => props.onChange({ ...value, ...changes });
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-3">
        <ColumnField
          label={labels[0]}
          columns={columns}
          value={value.left}
          onChange={(left) => change({ left })}
        />
        <SelectField
          label="Comparison"
          options={OPERATOR_OPTIONS}
          value={value.operator}
          onChange={(operator) => change({ operator })}
        />
        <ColumnField
          label={labels[1]}
          columns={columns}
          value={value.right}
          onChange={(right) => change({ right })}
        />
      </div>
      <TypeFields<Predicate['as']>
        label="Compare as"
        types={['text', 'number', 'integer', 'date']}
        value={value.as}
        onChange={(as) => change({ as })}
      />
    </>
  );
}

type ColumnRule = Extract<Rule, { column: number }>;

/** What a rule of one column asks of its values. */
function DemandFields({ rule, onChange }: { rule: ColumnRule; onChange: (rule: Rule) => void }) {
  switch (rule.kind) {
    case 'required':
      return null;
    case 'type':
      return (
        <TypeFields<RuleOf<'type'>['as']>
          label="Type"
          types={['number', 'integer', 'date', 'email', 'url', 'uuid']}
          value={rule.as}
          onChange={(as) => onChange({ ...rule, as })}
        />
      );
    case 'pattern':
      return (
        <TextField
          label="Pattern"
          hint="A regular expression that the whole value must match, such as [A-Z]{2}\d{4}."
          className="[&_input]:font-mono"
          {...AS_TYPED}
          value={rule.pattern}
          onChange={(pattern) => onChange({ ...rule, pattern })}
        />
      );
    case 'range':
      return (
        <>
          <TypeFields<RuleOf<'range'>['as']>
            label="Type"
            types={['number', 'integer', 'date']}
            value={rule.as}
            onChange={(as) => onChange({ ...rule, as })}
          />
          <div className="grid gap-3 sm:grid-cols-2">
            <BoundField
              label="Lowest value"
              value={rule.min}
              onChange={(min) => onChange({ ...rule, min })}
            />
            <BoundField
              label="Highest value"
              value={rule.max}
              onChange={(max) => onChange({ ...rule, max })}
            />
          </div>
        </>
      );
    case 'length':
      return (
        <div className="grid gap-3 sm:grid-cols-2">
          {(['min', 'max'] as const).map((end) => (
            <NumberField
              key={end}
              label={end === 'min' ? 'Fewest characters' : 'Most characters'}
              placeholder="No limit"
              min={0}
              value={rule[end] ?? null}
              onChange={(length) => onChange({ ...rule, [end]: length ?? undefined })}
            />
          ))}
        </div>
      );
    case 'allowedValues':
      return (
        <ValuesField
          label="Allowed values"
          hint="One to a line. Case and spaces count."
          value={rule.values}
          onChange={(values) => onChange({ ...rule, values })}
        />
      );
  }
}

/** The fields that are particular to a rule's kind. */
export function KindFields({
  table,
  rule,
  onChange,
}: {
  table: RulesTable;
  rule: Rule;
  onChange: (rule: Rule) => void;
}) {
  const { columns } = table;
  switch (rule.kind) {
    case 'unique':
      return (
        <ColumnsField
          label="No two rows share"
          columns={columns}
          value={rule.columns}
          onChange={(ids) => onChange({ ...rule, columns: ids })}
        />
      );
    case 'lookup':
      return <LookupFields {...{ table, rule, onChange }} />;
    case 'comparison':
      return (
        <PredicateFields
          labels={['Column', 'Other column']}
          columns={columns}
          value={rule}
          onChange={onChange}
        />
      );
    case 'dependency':
      return (
        <>
          <ColumnsField
            label="Rows that have the same"
            columns={columns}
            value={rule.left}
            onChange={(left) => onChange({ ...rule, left })}
          />
          <ColumnField
            label="Must also have the same"
            hint="The dependency repairer changes only this column."
            columns={columns}
            value={rule.right}
            onChange={(right) => onChange({ ...rule, right })}
          />
        </>
      );
    case 'denial':
      return (
        <LinesField
          legend="No two rows may meet all of these"
          noun="comparison"
          items={rule.predicates}
          next={samePredicate(columns[0].id)}
          onChange={(predicates) => onChange({ ...rule, predicates })}
        >
          {(predicate, change, name) => (
            <fieldset aria-label={name} className="flex min-w-0 flex-col gap-3 rounded-lg border p-3">
              <PredicateFields
                labels={['One row’s', 'The other row’s']}
                columns={columns}
                value={predicate}
                onChange={change}
              />
            </fieldset>
          )}
        </LinesField>
      );
    default:
      return (
        <>
          <ColumnField
            label="Column"
            columns={columns}
            value={rule.column}
            onChange={(column) => onChange({ ...rule, column })}
          />
          <DemandFields {...{ rule, onChange }} />
        </>
      );
  }
}
