import clsx from 'clsx';
import type { ComponentProps } from 'react';

/** A box that scrolls and may hold no control. It takes the focus itself, so that the arrow keys can scroll it. */
export const Scroller = ({ className, ...rest }: ComponentProps<'div'>) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari gives the keyboard no other way in
  <div tabIndex={0} className={clsx('overflow-auto -outline-offset-2', className)} {...rest} />
);
