import { type ReactNode, useActionState } from 'react';
import { Button } from '@/ui/button';
import { Notice } from '@/ui/states';

/** A form that leads into the app, unless `enter` names a problem. */
export function EntryForm(props: {
  title: string;
  text?: string;
  action: string;
  enter: () => Promise<string | null>;
  children: ReactNode;
}) {
  const [problem, submit, isPending] = useActionState(async () => {
    const problem = await props.enter();
    if (!problem) window.location.assign('/');
    return problem;
  }, null);
  return (
    <form action={submit} className="mt-6 flex flex-col gap-4">
      <div>
        <h1 className="wrap-anywhere font-semibold text-xl">{props.title}</h1>
        {props.text && <p className="mt-1 text-muted">{props.text}</p>}
      </div>
      {props.children}
      {problem && <Notice tone="bad">{problem}</Notice>}
      <Button look="primary" type="submit" disabled={isPending} className="mt-1">
        {props.action}
      </Button>
    </form>
  );
}
