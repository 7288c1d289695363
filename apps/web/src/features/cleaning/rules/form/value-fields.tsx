import { NUMBER_FORMATS, type RuleOf, type ValueType } from '@emend/rules/schema';
import { useState } from 'react';
import { AS_TYPED, Checkbox, Field, SelectField, TextField } from '@/ui/fields';
import { NUMBER } from './blank-rule';

type AnyType = ValueType | { type: 'text' };

const TYPE_NAMES: Record<AnyType['type'], string> = {
  text: 'Text',
  number: 'Number',
  integer: 'Whole number',
  date: 'Date or time',
  email: 'E-mail address',
  url: 'URL',
  uuid: 'UUID',
};

const NUMBER_OPTIONS = (Object.keys(NUMBER_FORMATS) as (keyof typeof NUMBER_FORMATS)[]).map((value) => ({
  value,
  label: value,
}));

function withType(before: AnyType, type: AnyType['type']): AnyType {
  if (type === 'date') return { type, format: 'YYYY-MM-DD' };
  if (type !== 'number' && type !== 'integer') return { type };
  return {
    type,
    format: before.type === 'number' || before.type === 'integer' ? before.format : NUMBER.format,
  };
}

/** One of `types`, and how its values are written. */
export function TypeFields<Type extends AnyType>(props: {
  label: string;
  types: readonly Type['type'][];
  value: Type;
  onChange: (as: Type) => void;
}) {
  const value: AnyType = props.value;
  const change = (as: AnyType) => props.onChange(as as Type);
  return (
    <div className="grid grid-cols-2 gap-3">
      <SelectField
        label={props.label}
        options={props.types.map((type) => ({ value: type, label: TYPE_NAMES[type] }))}
        value={value.type}
        onChange={(type) => change(withType(value, type))}
      />
      {value.type === 'date' && (
        <TextField
          label="Written as"
          hint="Such as DD/MM/YYYY, D MMM YY, HH:mm or ISO 8601."
          {...AS_TYPED}
          value={value.format}
          onChange={(format) => change({ ...value, format })}
        />
      )}
      {(value.type === 'number' || value.type === 'integer') && (
        <SelectField
          label="Written as"
          options={NUMBER_OPTIONS}
          value={value.format}
          onChange={(format) => change({ ...value, format })}
        />
      )}
    </div>
  );
}

type Bound = RuleOf<'range'>['min'];

export function BoundField({
  label,
  value: bound,
  onChange,
}: {
  label: string;
  value: Bound;
  onChange: (bound: Bound) => void;
}) {
  return (
    <div className="flex flex-col gap-1.5">
      <TextField
        label={label}
        placeholder="No limit"
        value={bound?.value ?? ''}
        onChange={(value) =>
          onChange(value === '' ? undefined : { value, exclusive: bound?.exclusive ?? false })
        }
      />
      <Checkbox
        label="Allow this value itself"
        aria-label={`Allow the ${label.toLowerCase()} itself`}
        className="text-muted"
        disabled={!bound}
        checked={!bound?.exclusive}
        onChange={(isAllowed) => onChange(bound && { ...bound, exclusive: !isAllowed })}
      />
    </div>
  );
}

/** One to a line. It keeps its own text, or a line could never be empty on the way to being filled. */
export function ValuesField(props: {
  label: string;
  hint: string;
  value: readonly string[];
  onChange: (values: string[]) => void;
}) {
  const [text, setText] = useState(props.value.join('\n'));
  return (
    <Field
      label={props.label}
      hint={props.hint}
      control={(control) => (
        <textarea
          {...control}
          {...AS_TYPED}
          className="field field-sizing-content block max-h-56 min-h-14 resize-none"
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            props.onChange([...new Set(target.value.split('\n').filter((line) => line !== ''))]);
          }}
        />
      )}
    />
  );
}
