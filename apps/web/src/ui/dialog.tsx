import { AlertDialog } from '@base-ui/react/alert-dialog';
import { Dialog as Base } from '@base-ui/react/dialog';
import clsx from 'clsx';
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, buttonClass } from './button';
import { LongWork } from './long-work';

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

export function AskToDiscard(props: { open: boolean; onKeep: () => void; onDiscard: () => void }) {
  return (
    <AlertDialog.Root open={props.open} onOpenChange={props.onKeep}>
      <AlertDialog.Portal>
        <AlertDialog.Backdrop forceRender className="fixed inset-0 bg-shade" />
        <AlertDialog.Popup className="fixed top-[24vh] left-1/2 w-80 -translate-x-1/2 rounded-xl border bg-page p-6 shadow-xl outline-none">
          <AlertDialog.Title className="font-semibold text-base">
            Discard what you have entered?
          </AlertDialog.Title>
          <div className="mt-5 flex justify-end gap-2">
            <Button onClick={props.onKeep}>Keep editing</Button>
            <Button look="danger" onClick={props.onDiscard}>
              Discard
            </Button>
          </div>
        </AlertDialog.Popup>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}

/** Once anything in it has been typed, chosen or ticked, Esc or a click outside asks before it closes. */
export function Dialog(props: {
  title: string;
  open: boolean;
  wide?: boolean;
  /** What was entered has been sent, and what it shows is never shown again, so a click outside does nothing. */
  showsSecret?: boolean;
  /** Where the keyboard goes afterwards, if not back to what opened it. */
  finalFocus?: () => HTMLElement | null;
  onClose: () => void;
  children: ReactNode;
}) {
  const [hasEntries, setHasEntries] = useState(false);
  const noteEntry = () => setHasEntries(true);
  const [isAsking, setIsAsking] = useState(false);
  function dismiss(_: boolean, { reason, event, cancel }: Base.Root.ChangeEventDetails) {
    // The second half of a double click on what opened it lands outside.
    const isSecondClick = event instanceof MouseEvent && event.detail > 1;
    if (reason === 'outside-press' && (isSecondClick || props.showsSecret)) return cancel();
    if (reason === 'close-press' || !hasEntries || props.showsSecret) return props.onClose();
    cancel();
    setIsAsking(true);
  }
  return (
    <Base.Root open={props.open} onOpenChange={dismiss}>
      <Base.Portal>
        <Base.Backdrop
          className="fixed inset-0 bg-shade"
          // The second half of a double click must not take the focus from the first field.
          onMouseDown={(event) => event.detail > 1 && event.preventDefault()}
        />
        <Popup
          finalFocus={props.finalFocus}
          onChange={noteEntry}
          // A button that stays pressed is a choice too.
          onClick={({ target }) => (target as Element).closest('[aria-pressed]') && noteEntry()}
          className={clsx(
            'fixed left-1/2 max-w-[calc(100vw-1rem)] -translate-x-1/2 overflow-auto rounded-xl border bg-page px-4 py-6 shadow-xl outline-none max-sm:top-2 max-sm:max-h-[calc(100dvh-1rem)] sm:px-6',
            props.wide ? 'top-[6vh] max-h-[88vh] w-3xl' : 'top-[12vh] max-h-[76vh] w-xl',
          )}
        >
          <div className="mb-3 flex items-start justify-between gap-4">
            <Base.Title className="wrap-anywhere font-semibold text-base">{props.title}</Base.Title>
            <Base.Close
              aria-label="Close"
              className={buttonClass({ look: 'quiet', small: true, className: '-m-1 touch:-m-3' })}
            >
              <X />
            </Base.Close>
          </div>
          {props.children}
          <LongWork isInDialog />
          <AskToDiscard open={isAsking} onKeep={() => setIsAsking(false)} onDiscard={props.onClose} />
        </Popup>
      </Base.Portal>
    </Base.Root>
  );
}
