import type { ReactNode } from 'react';
import { Button } from './button';
import { Dialog } from './dialog';
import { useSubmit } from './use-submit';

interface FormProps {
  action: string;
  isDangerous?: boolean;
  disabled?: boolean;
  /** For a dialog with nothing to fill in, so that Enter does it. */
  focusAction?: boolean;
  /** The form cannot be sent again until this settles. */
  onSubmit: () => Promise<unknown> | undefined;
  onClose: () => void;
  children: ReactNode;
}

export function DialogForm(props: FormProps) {
  const { submit, isSending } = useSubmit(props.onSubmit);
  return (
    <form className="flex flex-col gap-4" onSubmit={submit}>
      {props.children}
      <div className="mt-1 flex justify-end gap-2">
        <Button onClick={props.onClose}>Cancel</Button>
        <Button
          type="submit"
          autoFocus={props.focusAction}
          look={props.isDangerous ? 'danger' : 'primary'}
          disabled={props.disabled || isSending}
        >
          {props.action}
        </Button>
      </div>
    </form>
  );
}

/** A dialog with one thing to do. It is open while it is rendered, so that its fields start afresh each time. */
export const FormDialog = ({ title, ...form }: FormProps & { title: string }) => (
  <Dialog open title={title} onClose={form.onClose}>
    <DialogForm {...form} />
  </Dialog>
);
