import type { ComponentProps, ReactNode } from 'react';
import { Button } from './button';
import { Dialog } from './dialog';
import { Notice } from './states';
import { type Form, useForm } from './use-form';

interface Props extends Omit<ComponentProps<typeof Dialog>, 'open' | 'showsSecret'> {
  action: string;
  /** In place of "Cancel". */
  leave?: string;
  isDangerous?: boolean;
  disabled?: boolean;
  /** For a dialog with nothing to fill in, so that Enter does it. */
  focusAction?: boolean;
  /** A key or a link that the form has made. It takes the form's place, in the same dialog, which keeps the focus. */
  secret?: { title: string; content: ReactNode };
}

/** A dialog with one thing to do. It is open while it is rendered, so that its fields start afresh each time. */
export function FormDialog({ form, secret, wide, finalFocus, onClose, ...props }: Props & { form: Form }) {
  return (
    <Dialog
      open
      title={(secret ?? props).title}
      showsSecret={Boolean(secret)}
      {...{ wide, finalFocus, onClose }}
    >
      {secret ? (
        <div className="flex flex-col gap-4">{secret.content}</div>
      ) : (
        <form className="flex flex-col gap-4" onSubmit={form.submit}>
          {props.children}
          {form.problem && <Notice tone="bad">{form.problem}</Notice>}
          <div className="mt-1 flex flex-wrap justify-end gap-2">
            <Button onClick={onClose}>{props.leave ?? 'Cancel'}</Button>
            <Button
              type="submit"
              autoFocus={props.focusAction}
              look={props.isDangerous ? 'danger' : 'primary'}
              disabled={props.disabled || form.isSending}
            >
              {props.action}
            </Button>
          </div>
        </form>
      )}
    </Dialog>
  );
}

/** One with nothing to fill in. `onSubmit` returns its request. */
export function ConfirmDialog({ onSubmit, ...props }: Props & { onSubmit: () => Promise<unknown> }) {
  return <FormDialog form={useForm({}, onSubmit)} {...props} />;
}
