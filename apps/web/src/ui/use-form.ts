import { type SyntheticEvent, useRef } from 'react';
import {
  type DefaultValues,
  type FieldValues,
  type Path,
  type PathValue,
  useForm as useHookForm,
} from 'react-hook-form';
import { CallError } from './call';

/** For a form's `send` to throw, when what went wrong is no call's refusal. It shows at its field, or else below them all. */
export class FormProblem extends Error {
  constructor(
    message: string,
    readonly field?: string,
  ) {
    super(message);
  }
}

/** The forms that are being sent, each ready to take a refusal that is about one of its fields. */
const waiting = new Set<(error: CallError) => boolean>();

/** Whether a form has taken this refusal, to show it at the field. */
export const showAtField = (error: Error): boolean =>
  error instanceof CallError && [...waiting].some((take) => take(error));

/**
 * A form's values, and the one way to send them. The use-case's schema checks them on the server, so name each field as the
 * use-case does. Whatever goes wrong, the values stay.
 */
export function useForm<Values extends FieldValues>(initial: Values, send: (values: Values) => unknown) {
  const form = useHookForm<Values>({ defaultValues: initial as DefaultValues<Values> });
  const { formState } = form;
  const values = form.watch();
  // `isSubmitting` would let through a second press that comes before the next render.
  const isBusy = useRef(false);

  async function submit(event?: SyntheticEvent) {
    event?.preventDefault();
    if (isBusy.current) return;
    isBusy.current = true;
    const place = event?.currentTarget.closest('form') ?? document;
    function take({ field, message }: { field?: string; message: string }): boolean {
      const control = field && field in values && place.querySelector<HTMLElement>(`.field[name="${field}"]`);
      if (!control) return false;
      form.setError(field as Path<Values>, { message });
      control.focus();
      return true;
    }
    waiting.add(take);
    try {
      await form.handleSubmit((checked) => send(checked))();
    } catch (error) {
      // A call's refusal has been shown by now.
      if (error instanceof CallError) return;
      if (!(error instanceof FormProblem)) throw error;
      if (!take(error)) form.setError('root', { message: error.message });
    } finally {
      waiting.delete(take);
      isBusy.current = false;
    }
  }

  /** The props that bind a control with `value` and `onChange` to one of the values. */
  function field<Name extends Path<Values> & keyof Values>(name: Name) {
    form.register(name);
    return {
      name,
      value: values[name],
      error: form.getFieldState(name, formState).error?.message,
      onChange(value: Values[Name]) {
        form.setValue(name, value as PathValue<Values, Name>);
        form.clearErrors(name);
      },
    };
  }

  return {
    values,
    field,
    /** Likewise for a `Checkbox`. */
    box(name: Path<Values> & keyof Values) {
      const { value, onChange } = field(name);
      return { checked: Boolean(value), onChange: onChange as (checked: boolean) => void };
    },
    submit,
    reset: () => form.reset(),
    isSending: formState.isSubmitting,
    problem: formState.errors.root?.message,
  };
}

/** What the frame around a form's fields needs. */
export type Form = Pick<ReturnType<typeof useForm>, 'submit' | 'isSending' | 'problem'>;
