import { type SyntheticEvent, useRef, useState } from 'react';
import { CallError } from './call';

/** A form's `onSubmit`, which does nothing while an earlier `send` is under way. */
export function useSubmit(send: () => unknown) {
  const [isSending, setIsSending] = useState(false);
  // State alone would let through a second press that comes before the next render.
  const isBusy = useRef(false);
  async function submit(event: SyntheticEvent) {
    event.preventDefault();
    if (isBusy.current) return;
    isBusy.current = true;
    setIsSending(true);
    try {
      await send();
    } catch (error) {
      // A refusal has been shown by now, and the form stays as it was typed.
      if (!(error instanceof CallError)) throw error;
    } finally {
      isBusy.current = false;
      setIsSending(false);
    }
  }
  return { submit, isSending };
}
