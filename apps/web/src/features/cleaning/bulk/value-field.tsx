import clsx from 'clsx';
import type { ComponentProps } from 'react';
import { AS_TYPED } from '@/ui/fields';

type Props = Omit<ComponentProps<'textarea'>, 'onChange'> & { onChange: (value: string) => void };

/** A textarea, because an input would silently drop a value's line breaks. Only Shift+Enter adds one. */
export const ValueField = ({ className, onChange, ...rest }: Props) => (
  <textarea
    rows={1}
    {...AS_TYPED}
    className={clsx(
      'field field-sizing-content block max-h-24 min-w-0 resize-none py-1 font-normal touch:py-2.5',
      className,
    )}
    onChange={({ target }) => onChange(target.value)}
    onKeyDown={(event) => {
      if (event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing) event.preventDefault();
    }}
    {...rest}
  />
);
