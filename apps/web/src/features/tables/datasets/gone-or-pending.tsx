import type { ComponentProps } from 'react';
import { LinkButton } from '@/ui/button';
import { whyGone } from '@/ui/failures';
import { Failure, Pending } from '@/ui/states';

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
