import type { ComponentProps } from 'react';
import { whyGone } from '@/client/failures';
import { LinkButton } from '@/controls/button';
import { Failure, Pending } from '@/controls/states';

/** Stands in for a dataset or a table that cannot be shown. */
export function GoneOrPending({ of }: ComponentProps<typeof Pending>) {
  const message = whyGone(of.error);
  if (!message) return <Pending of={of} />;
  return (
    <Failure message={message}>
      <LinkButton href="/datasets">Go to datasets</LinkButton>
    </Failure>
  );
}
