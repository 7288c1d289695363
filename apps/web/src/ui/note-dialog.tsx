import { TextField } from './fields';
import { FormDialog } from './form-dialog';
import { useForm } from './use-form';

export const MAX_NOTE_LENGTH = 2000;

/** Asks for a line of explanation before an action. Enter sends it. */
export function NoteDialog(props: {
  title: string;
  label: string;
  action: string;
  hint?: string;
  isRequired?: boolean;
  onSubmit: (note: string) => Promise<unknown>;
  onClose: () => void;
}) {
  const form = useForm({ note: '' }, ({ note }) => props.onSubmit(note));
  const { title, action, label, hint, isRequired, onClose } = props;
  return (
    <FormDialog {...{ title, action, form, onClose }}>
      <TextField
        {...{ label, hint }}
        autoFocus
        autoComplete="off"
        required={isRequired}
        pattern={isRequired ? '.*\\S.*' : undefined}
        maxLength={MAX_NOTE_LENGTH}
        {...form.field('note')}
      />
    </FormDialog>
  );
}
