import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { useActor } from '@/features/access/accounts/actor';
import { useTableState } from './table-context';

/** Outside React, as a save can end after its screen has gone. */
const useStore = create<Record<string, unknown>>()(
  persist(() => ({}), { name: 'emend.drafts', version: 1, storage: createJSONStorage(() => sessionStorage) }),
);

const NONE: never[] = [];

/**
 * What a person has entered on this table and not yet saved, newest first. It outlives the screen and a reload, and goes
 * with the browser's tab.
 */
export function useDrafts<Draft extends { id: string | number }>(kind: string) {
  const key = `${useActor().id}/${useTableState().id}/${kind}`;
  const draftsIn = (state: Record<string, unknown>) => (state[key] ?? NONE) as readonly Draft[];
  const drafts = useStore(draftsIn);
  const replace = (id: Draft['id'], ...next: Draft[]) =>
    useStore.setState((state) => ({
      [key]: [...next, ...draftsIn(state).filter((draft) => draft.id !== id)],
    }));
  return {
    drafts,
    draftOf: (id: Draft['id']) => drafts.find((draft) => draft.id === id),
    keep: (draft: Draft) => void replace(draft.id, draft),
    discard: (id: Draft['id']) => void replace(id),
  };
}
