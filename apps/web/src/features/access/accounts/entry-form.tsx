import type { ReactNode } from 'react';
import { Button } from '@/ui/button';
import { Notice } from '@/ui/states';
import type { Form } from '@/ui/use-form';

const COLUMN = 'mt-6 flex flex-col gap-4';

const Heading = ({ title, text }: { title: string; text?: string }) => (
  <div>
    <h1 className="wrap-anywhere font-semibold text-xl">{title}</h1>
    {text && <p className="mt-1 text-muted">{text}</p>}
  </div>
);

/** In the place of a form, where there is nothing to fill in. */
export const EntryNote = ({
  title,
  text,
  children,
}: {
  title: string;
  text?: string;
  children?: ReactNode;
}) => (
  <div className={COLUMN}>
    <Heading {...{ title, text }} />
    {children}
  </div>
);

/** A form that leads into the app. */
export function EntryForm(props: {
  title: string;
  text?: string;
  action: string;
  form: Form;
  /** After the button, so that Tab goes from the last field to that. */
  below?: ReactNode;
  children: ReactNode;
}) {
  const { submit, isSending, problem } = props.form;
  return (
    // React holds an `action` that comes before the page's scripts have loaded.
    <form action={() => void submit()} className={COLUMN}>
      <Heading title={props.title} text={props.text} />
      {props.children}
      {problem && <Notice tone="bad">{problem}</Notice>}
      <Button look="primary" type="submit" disabled={isSending} className="mt-1">
        {props.action}
      </Button>
      {props.below}
    </form>
  );
}
