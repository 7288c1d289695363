'use client';

import clsx from 'clsx';
import { type AriaAttributes, type ComponentProps, type ReactNode, useId } from 'react';

interface Labelled {
  label: string;
  /** For a field whose place says what it is: only screen readers get the label. */
  hideLabel?: boolean;
  hint?: ReactNode;
  /** Takes the place of the hint. */
  error?: string;
  className?: string;
}

type FieldProps<Tag extends 'input' | 'select', Value> = Labelled &
  Omit<ComponentProps<Tag>, 'value' | 'onChange'> & { value: Value; onChange: (value: Value) => void };

/** For a field that holds data, which a phone's keyboard would otherwise capitalise and correct. */
export const AS_TYPED = { spellCheck: false, autoCapitalize: 'off', autoCorrect: 'off' } as const;

export function Field({
  label,
  hideLabel,
  hint,
  error,
  className,
  control,
}: Labelled & {
  control: (props: { id: string; className: string } & AriaAttributes) => ReactNode;
}) {
  const id = useId();
  const hintId = error || hint ? `${id}-hint` : undefined;
  return (
    <div className={clsx('min-w-0', className)}>
      <label htmlFor={id} className={hideLabel ? 'sr-only' : 'mb-1 block font-medium'}>
        {label}
      </label>
      {control({
        id,
        className:
          'field block h-8 py-0 disabled:opacity-50 aria-invalid:border-bad aria-invalid:outline-bad',
        'aria-describedby': hintId,
        'aria-invalid': error ? true : undefined,
      })}
      {hintId && (
        <p
          id={hintId}
          role={error && 'alert'}
          className={clsx('mt-1 text-xs', error ? 'text-bad' : 'text-muted')}
        >
          {error ?? hint}
        </p>
      )}
    </div>
  );
}

export function TextField({
  label,
  hideLabel,
  hint,
  error,
  className,
  onChange,
  ...input
}: FieldProps<'input', string>) {
  return (
    <Field
      {...{ label, hideLabel, hint, error, className }}
      control={(props) => <input {...props} {...input} onChange={({ target }) => onChange(target.value)} />}
    />
  );
}

/** Null while it is empty. */
export function NumberField({ value, onChange, ...rest }: FieldProps<'input', number | null>) {
  return (
    <TextField
      type="number"
      {...rest}
      // React leaves what is typed alone, such as "1.0", while it is the same number as this one.
      value={(value ?? '') as string}
      onChange={(text) => onChange(text === '' ? null : Number(text))}
    />
  );
}

/** A record of labels as a `SelectField`'s options. */
export const optionsOf = <Value extends string>(labels: Record<Value, string>) =>
  (Object.keys(labels) as Value[]).map((value) => ({ value, label: labels[value] }));

export function SelectField<Value extends string | number>({
  label,
  hideLabel,
  hint,
  error,
  className,
  options,
  onChange,
  ...select
}: FieldProps<'select', Value> & { options: readonly { value: Value; label: string }[] }) {
  return (
    <Field
      {...{ label, hideLabel, hint, error, className }}
      control={(props) => (
        <select
          {...props}
          {...select}
          onChange={({ target }) => onChange(options[target.selectedIndex].value)}
        >
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    />
  );
}

export function Checkbox({
  label,
  hideLabel,
  hint,
  className,
  onChange,
  ...input
}: Omit<Labelled, 'error'> &
  Omit<ComponentProps<'input'>, 'onChange'> & { checked: boolean; onChange: (checked: boolean) => void }) {
  return (
    <label className={clsx('relative flex min-w-0 gap-2 has-enabled:cursor-pointer', className)}>
      <input
        type="checkbox"
        className="my-0.75 size-3.5 shrink-0 touch:my-0 touch:size-5 enabled:cursor-pointer"
        {...input}
        onChange={({ target }) => onChange(target.checked)}
      />
      <span className={hideLabel ? 'sr-only' : 'wrap-anywhere min-w-0'}>
        {label}
        {hint && <span className="block text-muted text-xs">{hint}</span>}
      </span>
    </label>
  );
}

/** The list with the item in it or out of it, as its checkbox says. */
export const toggled = <Item,>(items: readonly Item[], item: Item, isIn: boolean): Item[] => [
  ...items.filter((other) => other !== item),
  ...(isIn ? [item] : []),
];

/** Any number of a few options. */
export function Checklist<Value extends string | number>(props: {
  legend: string;
  className?: string;
  options: readonly { value: Value; label: string; hint?: string }[];
  value: readonly Value[];
  onChange: (value: Value[]) => void;
}) {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">{props.legend}</legend>
      <div className={clsx('grid gap-x-4 gap-y-2', props.className)}>
        {props.options.map(({ value, ...words }) => (
          <Checkbox
            key={value}
            {...words}
            checked={props.value.includes(value)}
            onChange={(isIn) => props.onChange(toggled(props.value, value, isIn))}
          />
        ))}
      </div>
    </fieldset>
  );
}
