import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useKey } from '@/ui/use-key';
import { GRID_KEYS } from './cell-value';

/**
 * The key of a dialog may come before the cell has loaded, and then the words meant for the dialog would be typed into the
 * grid. So the panel, which takes the ref, has the keyboard until it can open the dialog.
 */
export function useEarlyCommand(isLoading: boolean, onLeave?: () => void) {
  const panel = useRef<HTMLElement>(null);
  const [wanted, setWanted] = useState<string>();
  const wait = (keys: string) => () => {
    panel.current?.focus();
    setWanted(keys);
  };
  useKey(GRID_KEYS.report, wait(GRID_KEYS.report), isLoading);
  useKey(GRID_KEYS.identical, wait(GRID_KEYS.identical), isLoading);
  const press = useEffectEvent(() => {
    setWanted(undefined);
    if (document.activeElement !== panel.current) return;
    onLeave?.();
    panel.current?.querySelector<HTMLElement>(`[data-hotkey="${wanted}"]`)?.click();
  });
  useEffect(() => {
    if (wanted && !isLoading) press();
  }, [wanted, isLoading]);
  return panel;
}
