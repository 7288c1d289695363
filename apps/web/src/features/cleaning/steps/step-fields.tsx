import type { ComponentProps } from 'react';
import { ValueField } from '@/features/cleaning/bulk/value-field';
import { Button } from '@/ui/button';
import { AS_TYPED, Field, SelectField, TextField } from '@/ui/fields';

/** Its text is selected on arrival, as it starts with a suggestion. */
export const NameField = (props: ComponentProps<typeof TextField>) => (
  <TextField autoComplete="off" {...AS_TYPED} onFocus={({ target }) => target.select()} {...props} />
);

const SEPARATORS = {
  split: { Comma: ',', Semicolon: ';', Bar: '|', Space: ' ', 'Line break': '\n' },
  join: { Comma: ', ', Semicolon: '; ', Bar: '|', Space: ' ', Nothing: '' },
};

/** The usual ones have names, as a space cannot be seen in a field. */
export function SeparatorField(props: {
  to: keyof typeof SEPARATORS;
  autoFocus?: boolean;
  value: string;
  onChange: (separator: string) => void;
}) {
  const { to, ...field } = props;
  return (
    <Field
      label="Separator"
      control={({ id }) => (
        <div className="flex flex-wrap items-center gap-1.5">
          <ValueField id={id} className="w-20!" onFocus={({ target }) => target.select()} {...field} />
          {Object.entries(SEPARATORS[to]).map(([name, separator]) => (
            <Button
              key={name}
              small
              aria-pressed={field.value === separator}
              onClick={() => field.onChange(separator)}
            >
              {name}
            </Button>
          ))}
        </div>
      )}
    />
  );
}

/** Where a step writes: in its own column if `into` is undefined, or else in a new one of that name. */
export function IntoField(props: {
  title: string;
  suggestion: string;
  into: string | undefined;
  onChange: (into: string | undefined) => void;
}) {
  const { title, suggestion, into, onChange } = props;
  return (
    <div className="grid gap-3 sm:grid-cols-2">
      <SelectField
        label="Put the result in"
        options={[
          { value: 'own', label: `This column, ${title}` },
          { value: 'new', label: 'A new column' },
        ]}
        value={into === undefined ? 'own' : 'new'}
        onChange={(place) => onChange(place === 'new' ? suggestion : undefined)}
      />
      {into !== undefined && <NameField label="Name" value={into} onChange={onChange} />}
    </div>
  );
}
