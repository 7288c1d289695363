import type { ReactNode } from 'react';
import { Button } from '@/ui/button';
import { Notice } from '@/ui/states';
import type { Form } from '@/ui/use-form';

/** A form that leads into the app. */
export function EntryForm(props: {
  title: string;
  text?: string;
  action: string;
  form: Form;
  children: ReactNode;
}) {
  const { submit, isSending, problem } = props.form;
  return (
    // React holds an `action` that comes before the page's scripts have loaded.
    <form action={() => void submit()} className="mt-6 flex flex-col gap-4">
      <div>
        <h1 className="wrap-anywhere font-semibold text-xl">{props.title}</h1>
        {props.text && <p className="mt-1 text-muted">{props.text}</p>}
      </div>
      {props.children}
      {problem && <Notice tone="bad">{problem}</Notice>}
      <Button look="primary" type="submit" disabled={isSending} className="mt-1">
        {props.action}
      </Button>
    </form>
  );
}
