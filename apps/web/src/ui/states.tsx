'use client';

import clsx from 'clsx';
import { CircleAlert, Info, LoaderCircle, Lock, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, LinkButton } from './button';
import { isForbidden } from './failures';

export const Spinner = () => (
  <LoaderCircle aria-hidden="true" className="size-3.5 shrink-0 motion-safe:animate-spin" />
);

export function Empty(props: { icon: ReactNode; title: string; text?: ReactNode; children?: ReactNode }) {
  return (
    <div className="flex flex-1 flex-col items-center justify-center p-8 text-center">
      <div className="grid size-10 place-items-center rounded-full bg-hover text-muted [&_svg]:size-5">
        {props.icon}
      </div>
      <h2 className="mt-4 font-semibold text-base">{props.title}</h2>
      {props.text && <p className="mt-1 max-w-md text-balance text-muted">{props.text}</p>}
      {props.children && <div className="mt-5 flex gap-2">{props.children}</div>}
    </div>
  );
}

export function Failure({
  message,
  retry,
  children,
}: {
  message: string;
  retry?: () => void;
  children?: ReactNode;
}) {
  return (
    <div role="alert" className="flex flex-1">
      <Empty icon={<CircleAlert className="text-bad" />} title="That did not work" text={message}>
        {retry && <Button onClick={() => retry()}>Try again</Button>}
        {children}
      </Empty>
    </div>
  );
}

export function Loading({ text = 'Loading…' }: { text?: string }) {
  return (
    // Fades in late, so that a quick answer shows no flash.
    <div
      role="status"
      className="flex flex-1 items-center justify-center gap-2 p-8 text-muted transition-opacity delay-200 starting:opacity-0"
    >
      <Spinner />
      {text}
    </div>
  );
}

/** Stands in for a query that has no data yet. */
export function Pending({ of }: { of: { error: Error | null; refetch: () => unknown } }) {
  if (!of.error) return <Loading />;
  if (!isForbidden(of.error)) return <Failure message={of.error.message} retry={of.refetch} />;
  return (
    <div role="alert" className="flex flex-1">
      <Empty icon={<Lock />} title="This is not open to you" text={of.error.message}>
        <LinkButton href="/">Go to your inbox</LinkButton>
      </Empty>
    </div>
  );
}

const TONES = {
  info: { Icon: Info, className: 'bg-hover' },
  warn: { Icon: TriangleAlert, className: 'bg-warn-soft text-warn' },
  bad: { Icon: CircleAlert, className: 'bg-bad-soft text-bad' },
};

export function Notice({ tone, children }: { tone: keyof typeof TONES; children: ReactNode }) {
  const { Icon, className } = TONES[tone];
  return (
    <div
      role={tone === 'bad' ? 'alert' : 'note'}
      className={clsx('flex gap-2 rounded-md px-3 py-2', className)}
    >
      <Icon aria-hidden="true" className="mt-0.75 size-3.5 shrink-0" />
      <div className="wrap-anywhere min-w-0">{children}</div>
    </div>
  );
}
