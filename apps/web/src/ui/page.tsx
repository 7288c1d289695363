import type { ReactNode } from 'react';
import { Scroller } from './scroller';

interface Part {
  title: string;
  text?: ReactNode;
  /** Buttons, beside the title. */
  actions?: ReactNode;
  children: ReactNode;
}

function Heading({ text, actions, children }: Omit<Part, 'title'>) {
  return (
    <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
      <div className="wrap-anywhere min-w-0 max-w-2xl flex-1 basis-56">
        {children}
        {text && <p className="text-muted">{text}</p>}
      </div>
      {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
    </div>
  );
}

/** A screen that is one scrolling column under a title. One that is only read has no control to scroll it by. */
export function Page({ title, children, isOnlyRead, ...heading }: Part & { isOnlyRead?: boolean }) {
  const Frame = isOnlyRead ? Scroller : 'div';
  return (
    <Frame className="relative flex-1 overflow-auto max-lg:not-last:flex-none">
      <div className="page-column flex flex-col gap-8">
        <Heading {...heading}>
          <h2 className="font-semibold text-xl">{title}</h2>
        </Heading>
        {children}
      </div>
    </Frame>
  );
}

export function Section({ title, children, ...heading }: Omit<Part, 'children'> & { children?: ReactNode }) {
  return (
    <section aria-label={title} className="flex flex-col gap-3">
      <Heading {...heading}>
        <h3 className="font-semibold text-base">{title}</h3>
      </Heading>
      {children}
    </section>
  );
}

/** Holds the place of a section's list while that is empty. */
export const Placeholder = ({ children }: { children: ReactNode }) => (
  <p className="rounded-lg border border-dashed px-4 py-6 text-center text-muted">{children}</p>
);
