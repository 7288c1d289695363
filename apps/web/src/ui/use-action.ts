import { type UseMutationOptions, useMutation } from '@tanstack/react-query';
import { useRef } from 'react';

/** Each press makes a new idempotency key, so that does not tell two requests apart. */
const textOf = (input: unknown) =>
  JSON.stringify(input, (key, value) => (key === 'idempotencyKey' ? undefined : value));

/**
 * `useMutation` for whatever changes something. While the latest request is under way, the same again is not sent, and gets
 * that one's answer. `isPending` cannot do this, as it is true only from the next render. One that `repeats`, as Ctrl+Z does,
 * is sent each time.
 */
export function useAction<Output, Input = void>({
  repeats,
  ...options
}: UseMutationOptions<Output, Error, Input> & { repeats?: boolean }) {
  const mutation = useMutation(options);
  const latest = useRef<{ text: string; answer: Promise<Output> }>(null);
  function mutateAsync(input: Input): Promise<Output> {
    const text = textOf(input);
    if (!repeats && latest.current && latest.current.text === text) return latest.current.answer;
    const answer = mutation.mutateAsync(input).finally(() => {
      if (latest.current?.answer === answer) latest.current = null;
    });
    latest.current = { text, answer };
    return answer;
  }
  // The query client shows every failure.
  return { ...mutation, mutateAsync, mutate: (input: Input) => void mutateAsync(input).catch(() => {}) };
}
