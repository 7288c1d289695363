'use client';

import { type ReactNode, useId } from 'react';

/** A choice between a few options that each need a line of explanation. */
export function RadioCards<Value extends string>(props: {
  legend: string;
  value: Value;
  options: readonly { value: Value; title: string; text?: ReactNode }[];
  onChange: (value: Value) => void;
}) {
  const name = useId();
  return (
    <fieldset className="grid auto-cols-fr gap-3 sm:grid-flow-col">
      <legend className="mb-1 font-medium">{props.legend}</legend>
      {props.options.map(({ value, title, text }) => (
        <label
          key={value}
          className="flex cursor-pointer gap-2.5 rounded-lg border p-3 has-checked:border-accent has-checked:bg-accent-soft"
        >
          <input
            type="radio"
            name={name}
            className="mt-1 self-start"
            checked={props.value === value}
            onChange={() => props.onChange(value)}
          />
          <span className="text-muted">
            <span className="block font-medium text-ink">{title}</span>
            {text}
          </span>
        </label>
      ))}
    </fieldset>
  );
}
