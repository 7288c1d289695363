import { useState } from 'react';
import { NoteDialog } from '@/ui/note-dialog';
import { AnswerButton, useQuestion } from '@/ui/question';

export interface Answer {
  isOldWrong: boolean;
  isNewRight?: boolean;
  chosen?: string;
  note?: string;
}

interface Props {
  /** How many new values there are to judge. With several, the screen offers each, and this offers the rest. */
  newValueCount: number;
  /** After "Accept", such as a number of cells. */
  what?: string;
  small?: boolean;
  hasKeys: boolean;
  /** There, a letter would be typed into a cell. */
  isInGrid?: boolean;
  disabled?: boolean;
  /** Resolves to something falsy if the answer was refused. */
  onAnswer: (answer: Answer) => Promise<unknown>;
}

/** Alt+S and Alt+B open Firefox's menus. */
const GRID_KEYS = { y: 'alt+y', n: 'alt+n', s: 'alt+u', b: 'alt+o' };

/** A verdict's two questions, was the old value wrong and is the new one right, as one button for each pair of answers. */
export function VerdictButtons({
  newValueCount,
  what = '',
  small,
  hasKeys,
  isInGrid,
  disabled,
  onAnswer,
}: Props) {
  const [isSendingBack, setIsSendingBack] = useState(false);
  const { give } = useQuestion();
  const keyOf = (key: keyof typeof GRID_KEYS) => (isInGrid ? GRID_KEYS[key] : key);
  const button = (key: keyof typeof GRID_KEYS) => ({
    small,
    disabled,
    hotkey: hasKeys ? keyOf(key) : undefined,
  });
  if (newValueCount === 0) {
    return (
      <>
        <AnswerButton {...button('y')} look="primary" onAnswer={() => onAnswer({ isOldWrong: false })}>
          It is right
        </AnswerButton>
        <AnswerButton {...button('n')} onAnswer={() => onAnswer({ isOldWrong: true })}>
          It is wrong
        </AnswerButton>
      </>
    );
  }
  return (
    <>
      {newValueCount === 1 && (
        <AnswerButton
          {...button('y')}
          look="primary"
          onAnswer={() => onAnswer({ isOldWrong: true, isNewRight: true })}
        >
          Accept {what}
        </AnswerButton>
      )}
      <AnswerButton {...button('n')} onAnswer={() => onAnswer({ isOldWrong: false })}>
        Old value was right
      </AnswerButton>
      <AnswerButton {...button('s')} onAnswer={() => setIsSendingBack(true)}>
        Send back
      </AnswerButton>
      {newValueCount === 1 && (
        <AnswerButton {...button('b')} onAnswer={() => onAnswer({ isOldWrong: false, isNewRight: true })}>
          Both are fine
        </AnswerButton>
      )}
      {isSendingBack && (
        <NoteDialog
          title="Send it back"
          label="What is wrong with the repair?"
          hint="The old value was wrong, and so is the new one. The old one returns until a curator tries again."
          action="Send back"
          isRequired
          onSubmit={(note) =>
            give(() => onAnswer({ isOldWrong: true, note })).then((saved) => saved && setIsSendingBack(false))
          }
          onClose={() => setIsSendingBack(false)}
        />
      )}
    </>
  );
}
