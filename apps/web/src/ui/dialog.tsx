import { Dialog as Base } from '@base-ui/react/dialog';
import clsx from 'clsx';
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { buttonClass } from './button';

/** Base UI notes what had the focus only once the dialog is open, and by then a field with `autoFocus` has it. */
function Popup({ finalFocus, ...rest }: Base.Popup.Props) {
  const [opener] = useState(() => document.activeElement);
  function backToOpener() {
    const { activeElement, body } = document;
    const hasMovedOn = activeElement !== body && !activeElement?.closest('[role=dialog]');
    if (hasMovedOn) return false;
    // A menu's item is gone by now, and Base UI's own choice is then the menu's button.
    return opener instanceof HTMLElement && opener !== body && opener.isConnected ? opener : true;
  }
  return <Base.Popup finalFocus={finalFocus ?? backToOpener} {...rest} />;
}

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
    <Base.Root
      open={props.open}
      onOpenChange={(_, { reason, event, cancel }) => {
        // The second half of a double click on what opened it lands outside.
        if (reason === 'outside-press' && event instanceof MouseEvent && event.detail > 1) cancel();
        else props.onClose();
      }}
    >
      <Base.Portal>
        <Base.Backdrop className="fixed inset-0 bg-shade" />
        <Popup
          finalFocus={props.finalFocus}
          className={clsx(
            'fixed left-1/2 max-w-[calc(100vw-2rem)] -translate-x-1/2 overflow-auto rounded-xl border bg-page p-6 shadow-xl outline-none',
            props.wide ? 'top-[6vh] max-h-[88vh] w-3xl' : 'top-[12vh] max-h-[76vh] w-xl',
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
        </Popup>
      </Base.Portal>
    </Base.Root>
  );
}
