import type { ComponentProps } from 'react';
import { AS_TYPED, Field } from './fields';

/** For a few lines of code. */
export function CodeField({
  label,
  hint,
  error,
  className,
  onChange,
  ...area
}: Omit<ComponentProps<'textarea'>, 'onChange'> & {
  label: string;
  hint?: string;
  error?: string;
  onChange: (value: string) => void;
}) {
  return (
    <Field
      {...{ label, hint, error, className }}
      control={(props) => (
        <textarea
          {...props}
          {...AS_TYPED}
          {...area}
          className={`${props.className} h-auto! py-1.5! font-mono text-xs`}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    />
  );
}
