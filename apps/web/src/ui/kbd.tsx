'use client';

import { useSyncExternalStore } from 'react';
import { isMac } from './use-key';

const NAMES: Record<string, string> = {
  mod: 'Ctrl',
  enter: '↵',
  escape: 'Esc',
  up: '↑',
  down: '↓',
  left: '←',
  right: '→',
};

const MAC_NAMES = { ...NAMES, mod: '⌘', alt: '⌃' };
const never = () => () => {};

/** `keys` as `useKey` takes them, such as `mod+enter`. */
export function Kbd({ keys }: { keys: string }) {
  const names: typeof NAMES = useSyncExternalStore(never, isMac, () => false) ? MAC_NAMES : NAMES;
  const text = keys.split('+').map((key) => names[key] ?? key[0].toUpperCase() + key.slice(1));
  return (
    <kbd className="inline-flex h-4.5 min-w-4.5 shrink-0 items-center justify-center rounded-sm bg-current/10 px-1 font-medium font-sans text-xs touch:hidden">
      {text.join(' ')}
    </kbd>
  );
}
