import { type Options, useHotkeys } from 'react-hotkeys-hook';

/** As the hotkey library tells, for which `mod` is then ⌘. */
export const isMac = () =>
  typeof navigator !== 'undefined' &&
  /mac/i.test(navigator.userAgent) &&
  !/iphone|ipad|ipod/i.test(navigator.userAgent);

/** The grid's field has the focus even while nothing is being typed in it. */
const isTyping = ({ target }: KeyboardEvent) =>
  target instanceof Element && target.matches('input, select, textarea:not([data-resting]), [role=option]');

/** Dialogs and menus have keys of their own, and Enter and Space belong to a focused control. */
function belongsElsewhere({ key, target, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest('[role=dialog], [role=alertdialog], [role=menu]')) return true;
  return (
    (key === 'Enter' || key === ' ') &&
    !ctrlKey &&
    !metaKey &&
    target.closest('button, a, summary, input') !== null
  );
}

/**
 * A key for the whole screen. Only Ctrl+Enter also works while typing. On a Mac, whose Option key types letters, `alt` is
 * Control.
 */
export function useKey(keys: string | undefined, act: () => void, enabled = true): void {
  const names = (isMac() ? keys?.replaceAll('alt+', 'ctrl+') : keys) ?? '';
  const optionsFor = (isByLetter: boolean): Options => ({
    useKey: isByLetter,
    enabled: enabled && keys !== undefined,
    preventDefault: true,
    enableOnFormTags: true,
    ignoreEventWhen: (event) =>
      /^[a-z]$/i.test(event.key) !== isByLetter ||
      (isTyping(event) && keys !== 'mod+enter') ||
      belongsElsewhere(event) ||
      // A held key may move about, but must not decide one thing after another.
      (event.repeat && !event.key.startsWith('Arrow')),
  });
  // A Latin letter counts as what it types, as Z and Y swap places on a German keyboard. Any other key counts by its place.
  useHotkeys(names, act, optionsFor(true));
  useHotkeys(names, act, optionsFor(false));
}
