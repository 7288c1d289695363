import { MAX_SEPARATOR_LENGTH } from '@emend/core/view';
import { AS_TYPED, TextField } from '@/ui/fields';

/** For looking inside cells that hold lists. While it is empty, a cell is one value. */
export function SeparatorField(props: {
  value: string;
  onChange: (separator: string) => void;
  className?: string;
}) {
  return (
    <TextField
      label="Split lists at"
      placeholder="Such as ; or |"
      autoComplete="off"
      maxLength={MAX_SEPARATOR_LENGTH}
      {...AS_TYPED}
      {...props}
    />
  );
}
