import { Dialog as Base } from '@base-ui/react/dialog';
import clsx from 'clsx';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { buttonClass } from './button';

export function Dialog(props: {
  title: string;
  open: boolean;
  wide?: boolean;
  /** Where the keyboard goes afterwards, if not back to what opened it. */
  finalFocus?: () => HTMLElement | null;
  onClose: () => void;
  children: ReactNode;
}) {
  return (
    <Base.Root open={props.open} onOpenChange={props.onClose}>
      <Base.Portal>
        <Base.Backdrop className="fixed inset-0 bg-shade" />
        <Base.Popup
          finalFocus={props.finalFocus}
          className={clsx(
            'fixed top-[12vh] left-1/2 max-h-[76vh] max-w-[calc(100vw-2rem)] -translate-x-1/2 overflow-auto rounded-xl border bg-page p-6 shadow-xl outline-none',
            props.wide ? 'w-3xl' : 'w-xl',
          )}
        >
          <div className="mb-3 flex items-start justify-between gap-4">
            <Base.Title className="wrap-anywhere font-semibold text-base">{props.title}</Base.Title>
            <Base.Close
              aria-label="Close"
              className={buttonClass({ look: 'quiet', small: true, className: '-m-1' })}
            >
              <X />
            </Base.Close>
          </div>
          {props.children}
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}
