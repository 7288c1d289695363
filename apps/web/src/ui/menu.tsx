import { Menu as Base } from '@base-ui/react/menu';
import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { buttonClass } from './button';

const ITEM_CLASS =
  'cursor-pointer rounded-md px-2.5 py-1.5 -outline-offset-2 data-highlighted:bg-hover touch:py-3';

const Popup = ({ children, ...place }: Base.Positioner.Props) => (
  <Base.Portal>
    <Base.Positioner {...place}>
      <Base.Popup className="max-h-(--available-height) min-w-44 max-w-80 overflow-y-auto rounded-lg border bg-page p-1 shadow-lg outline-none">
        {children}
      </Base.Popup>
    </Base.Positioner>
  </Base.Portal>
);

export function Menu(props: {
  trigger: ReactNode;
  label?: string;
  look?: 'plain' | 'quiet';
  className?: string;
  tabIndex?: number;
  children: ReactNode;
}) {
  return (
    <Base.Root>
      <Base.Trigger
        aria-label={props.label}
        tabIndex={props.tabIndex ?? 0}
        className={buttonClass({ look: props.look, small: true, className: props.className })}
      >
        {props.trigger}
      </Base.Trigger>
      <Popup align="end" sideOffset={6}>
        {props.children}
      </Popup>
    </Base.Root>
  );
}

export const Submenu = ({ title, children }: { title: string; children: ReactNode }) => (
  <Base.SubmenuRoot>
    <Base.SubmenuTrigger
      className={clsx(ITEM_CLASS, 'flex items-center justify-between gap-4 data-popup-open:bg-hover')}
    >
      {title}
      <ChevronRight aria-hidden="true" className="size-3.5 text-muted" />
    </Base.SubmenuTrigger>
    <Popup sideOffset={4} alignOffset={-5}>
      {children}
    </Popup>
  </Base.SubmenuRoot>
);

export const MenuItem = (props: { onClick: () => void; children: ReactNode }) => (
  <Base.Item className={ITEM_CLASS} {...props} />
);
