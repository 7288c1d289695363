import { useEffect, useRef } from 'react';
import { AS_TYPED } from '@/ui/fields';

interface Props {
  label: string;
  value: string;
  onChange: (value: string) => void;
  onDone: () => void;
  onCancel: () => void;
}

/** A textarea, because an input would silently drop a value's line breaks. */
export function ValueEditor({ label, value, onChange, onDone, onCancel }: Props) {
  const ref = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    ref.current?.focus();
    ref.current?.select();
  }, []);
  return (
    <textarea
      ref={ref}
      aria-label={label}
      rows={1}
      {...AS_TYPED}
      className="field field-sizing-content block max-h-48 resize-none py-1 touch:py-2.5"
      value={value}
      onChange={({ target }) => onChange(target.value)}
      onKeyDown={(event) => {
        // While an input method is composing, these keys are its own.
        if (event.nativeEvent.isComposing) return;
        if (event.key === 'Escape') onCancel();
        else if (event.key === 'Enter' && !event.shiftKey && !event.ctrlKey && !event.metaKey) {
          // The Enter that opened the editor may still be held.
          if (!event.repeat) onDone();
        } else return;
        event.preventDefault();
        event.stopPropagation();
      }}
    />
  );
}
