import { figure } from '@emend/text/words';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { barLength } from './small-profile';

/** One line of a facet: a tick, a name, and a count drawn as a bar behind them. */
export function Choice(props: {
  children: ReactNode;
  count: number | null;
  most: number;
  isChosen: boolean;
  isExcluded?: boolean;
  /** Why it cannot be chosen. */
  obstacle?: string | null;
  title?: string;
  onChange: (isChosen: boolean) => void;
}) {
  const { count, isChosen, obstacle } = props;
  return (
    <label
      title={obstacle ?? props.title}
      className={clsx(
        'relative isolate flex h-6 shrink-0 items-center gap-2 rounded-sm px-1.5 hover:bg-hover has-enabled:cursor-pointer',
        !count && !isChosen && 'text-muted',
      )}
    >
      <span
        className="absolute inset-y-0.5 left-0 -z-10 rounded-sm bg-accent/12"
        style={{ width: barLength(count ?? 0, props.most) }}
      />
      <input
        type="checkbox"
        className="size-3.5 shrink-0 enabled:cursor-pointer"
        checked={isChosen}
        disabled={Boolean(obstacle) && !isChosen}
        onChange={({ target }) => props.onChange(target.checked)}
      />
      <span className={clsx('min-w-0 flex-1 truncate', isChosen && props.isExcluded && 'line-through')}>
        {props.children}
      </span>{' '}
      <span className="text-muted text-xs tabular-nums">{count === null ? 'cannot run' : figure(count)}</span>
    </label>
  );
}

export function Switch<Value extends string>(props: {
  label: string;
  options: Partial<Record<Value, string>>;
  value: Value;
  onChange: (value: Value) => void;
}) {
  return (
    <fieldset aria-label={props.label} className="flex min-w-0 flex-1 rounded-md bg-hover p-0.5 text-xs">
      {(Object.keys(props.options) as Value[]).map((value) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value)}
          className="h-5 flex-1 rounded-sm px-2 font-medium text-muted aria-pressed:bg-page aria-pressed:text-ink aria-pressed:shadow-xs"
        >
          {props.options[value]}
        </button>
      ))}
    </fieldset>
  );
}
