import { type ComponentProps, type ReactNode, useState } from 'react';
import { Button } from './button';

/** A button and the dialog that it opens. The dialog goes if the button does. */
export function DialogButton({
  dialog,
  ...button
}: ComponentProps<typeof Button> & { dialog: (close: () => void) => ReactNode }) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button aria-haspopup="dialog" {...button} onClick={() => setIsOpen(true)} />
      {isOpen && dialog(() => setIsOpen(false))}
    </>
  );
}
