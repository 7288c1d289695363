import { Menu as Base } from '@base-ui/react/menu';
import type { ReactNode } from 'react';
import { buttonClass } from './button';

const ITEM_CLASS =
  'block cursor-pointer rounded-md px-2.5 py-1.5 -outline-offset-2 data-highlighted:bg-hover touch:py-3';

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
      <Base.Portal>
        <Base.Positioner align="end" sideOffset={6}>
          <Base.Popup className="max-h-(--available-height) min-w-44 max-w-80 overflow-y-auto rounded-lg border bg-page p-1 shadow-lg outline-none">
            {props.children}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}

export const MenuItem = (props: { onClick: () => void; children: ReactNode }) => (
  <Base.Item className={ITEM_CLASS} {...props} />
);
