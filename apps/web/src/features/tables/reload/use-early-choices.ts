import { useState } from 'react';
import type { Choices, Conflict } from './conflicts-dialog';

const KEY = 'emend.reload-choices.v1';

type Kept = { trialId?: string | null; choices?: Choices };

function read(): Kept {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? '{}');
  } catch {
    // Storage is turned off.
    return {};
  }
}

const isAt = (one: Pick<Conflict, 'columnId' | 'row'>) => (other: typeof one) =>
  one.columnId === other.columnId && one.row === other.row;

/** What has been chosen for a trial's conflicts, to be sent with the load. There may be too many for the address. */
export function useEarlyChoices(trialId: string | null) {
  const [kept, setKept] = useState(read);
  const choices = kept.trialId === trialId ? kept.choices : undefined;
  return {
    choices,
    keptIn: (conflict: Conflict) => choices?.cells?.find(isAt(conflict))?.keep ?? choices?.all ?? null,
    choose({ all, cells = [] }: Choices) {
      const others = choices?.cells?.filter((cell) => !cells.some(isAt(cell))) ?? [];
      const next = { trialId, choices: all ? { all } : { all: choices?.all, cells: [...others, ...cells] } };
      setKept(next);
      try {
        sessionStorage.setItem(KEY, JSON.stringify(next));
      } catch {
        // The load does not depend on it.
      }
    },
  };
}
