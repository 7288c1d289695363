const NAMES: Record<string, string> = {
  mod: 'Ctrl',
  enter: '↵',
  escape: 'Esc',
  up: '↑',
  down: '↓',
  left: '←',
  right: '→',
};

/** `keys` as `useKey` takes them, such as `mod+enter`. */
export function Kbd({ keys }: { keys: string }) {
  const text = keys.split('+').map((key) => NAMES[key] ?? key[0].toUpperCase() + key.slice(1));
  return (
    <kbd className="inline-flex h-4.5 min-w-4.5 shrink-0 items-center justify-center rounded-sm bg-current/10 px-1 font-medium font-sans text-xs">
      {text.join(' ')}
    </kbd>
  );
}
