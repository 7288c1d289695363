'use client';

import clsx from 'clsx';
import { type ComponentProps, type ReactNode, useRef } from 'react';
import { Kbd } from './kbd';
import { Link } from './link';
import { useKey } from './use-key';

const LOOKS = {
  primary: 'border-transparent bg-accent text-on-accent hover:bg-accent-strong',
  plain: 'border-edge bg-page hover:bg-hover aria-pressed:border-accent aria-pressed:bg-accent-soft',
  quiet:
    'border-transparent text-muted hover:bg-hover hover:text-ink aria-pressed:bg-hover aria-pressed:text-ink',
  danger: 'border-transparent bg-bad text-page hover:bg-bad/90',
};

interface Look {
  look?: keyof typeof LOOKS;
  small?: boolean;
  className?: string;
}

export const buttonClass = ({ look = 'plain', small, className }: Look = {}) =>
  clsx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md border font-medium transition-colors disabled:pointer-events-none disabled:opacity-50 touch:min-h-11 touch:min-w-11 [&_svg]:size-3.5 [&_svg]:shrink-0',
    small ? 'h-7 px-2' : 'h-8 px-3',
    LOOKS[look],
    className,
  );

/** A control with a hotkey is pressed by it, and prints it (the first, of several). */
function useHotkey<Control extends HTMLElement>(hotkey: string | undefined) {
  const ref = useRef<Control>(null);
  useKey(hotkey, () => ref.current?.click());
  const hint: ReactNode = hotkey && (
    <span aria-hidden="true" className="flex touch:hidden">
      <Kbd keys={hotkey.split(',')[0]} />
    </span>
  );
  return { ref, hint };
}

type Props<Base> = Base & Look & { hotkey?: string };

export function Button({
  look,
  small,
  className,
  hotkey,
  repeats,
  children,
  onClick,
  ...rest
}: Props<Omit<ComponentProps<'button'>, 'ref'>> & {
  /** For one that is meant to be clicked in quick succession, such as Next. */
  repeats?: boolean;
}) {
  const { ref, hint } = useHotkey<HTMLButtonElement>(hotkey);
  // A double click is one press, even if the first click has been answered before the second comes.
  const press: typeof onClick = (event) =>
    !repeats && event.detail > 1 ? event.preventDefault() : onClick?.(event);
  return (
    <button
      ref={ref}
      type="button"
      data-hotkey={hotkey}
      className={buttonClass({ look, small, className })}
      onClick={press}
      // A held Enter would press it again and again.
      onKeyDown={(event) => !repeats && event.repeat && event.key === 'Enter' && event.preventDefault()}
      {...rest}
    >
      {children}
      {hint}
    </button>
  );
}

export function LinkButton({
  look,
  small,
  className,
  hotkey,
  children,
  href,
}: Props<{ href: string; children: ReactNode }>) {
  const { ref, hint } = useHotkey<HTMLAnchorElement>(hotkey);
  return (
    <Link ref={ref} href={href} className={buttonClass({ look, small, className })}>
      {children}
      {hint}
    </Link>
  );
}
