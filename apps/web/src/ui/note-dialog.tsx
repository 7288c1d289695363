import { type ReactNode, useState } from 'react';
import { TextField } from './fields';
import { FormDialog } from './form-dialog';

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
  children?: ReactNode;
}) {
  const [note, setNote] = useState('');
  const { title, action, label, hint, isRequired, onClose } = props;
  return (
    <FormDialog {...{ title, action, onClose }} onSubmit={() => props.onSubmit(note)}>
      <TextField
        {...{ label, hint }}
        autoFocus
        autoComplete="off"
        required={isRequired}
        pattern={isRequired ? '.*\\S.*' : undefined}
        maxLength={MAX_NOTE_LENGTH}
        value={note}
        onChange={setNote}
      />
      {props.children}
    </FormDialog>
  );
}
