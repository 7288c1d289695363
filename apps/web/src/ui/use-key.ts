import { useHotkeys } from 'react-hotkeys-hook';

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

/** A key for the whole screen. Only Ctrl+Enter also works while typing. */
export function useKey(keys: string | undefined, act: () => void, enabled = true): void {
  useHotkeys(keys ?? '', act, {
    enabled: enabled && keys !== undefined,
    preventDefault: true,
    enableOnFormTags: keys === 'mod+enter',
    ignoreEventWhen: (event) =>
      // A held key may move about, but must not decide one thing after another.
      belongsElsewhere(event) || (event.repeat && !event.key.startsWith('Arrow')),
  });
}
