import type { ReactNode } from 'react';
import { useHotkeys } from 'react-hotkeys-hook';
import { Button } from './button';
import { Spinner } from './states';

export interface Applying {
  isBusy: boolean;
  /** The preview on screen is of just what would be applied. */
  isReady: boolean;
  wasRefused: boolean;
  apply: () => void;
  previewAgain: () => void;
}

/** The foot of a dialog that applies what it has previewed. */
export function ApplyBar(props: Applying & { action: string; status?: ReactNode; onClose: () => void }) {
  const { wasRefused, apply } = props;
  // Wherever the focus is: a button that had it may have gone, as "Preview again" does.
  useHotkeys('mod+enter', apply, {
    enableOnFormTags: true,
    preventDefault: true,
    ignoreEventWhen: ({ repeat }) => repeat || document.querySelector('[role=alertdialog]') !== null,
  });
  return (
    <div className="sticky -bottom-6 z-2 -mb-6 flex flex-wrap items-center justify-end gap-2 bg-page pt-1 pb-6">
      <p role="status" className="mr-auto flex items-center gap-2 text-muted max-sm:w-full sm:flex-1">
        {props.isBusy && <Spinner />}
        {wasRefused ? 'That did not go through.' : props.status}
      </p>
      <Button onClick={props.onClose}>Cancel</Button>
      {wasRefused && (
        <Button look="primary" autoFocus onClick={props.previewAgain}>
          Preview again
        </Button>
      )}
      {!wasRefused && (
        <Button look="primary" hotkey="mod+enter" disabled={!props.isReady} onClick={apply}>
          {props.action}
        </Button>
      )}
    </div>
  );
}
