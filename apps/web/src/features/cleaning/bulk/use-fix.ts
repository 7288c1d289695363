import { useState } from 'react';
import type { Fix } from '@/features/tables/fix-menu/fix-request';
import { useWrite } from '@/features/tables/table/use-write';
import { toggled } from '@/ui/fields';
import { pageAt } from '@/ui/pager';
import { useSettledQuery } from '@/ui/use-settled-query';
import type { FixBasis } from './use-fix-basis';

const WAIT_MS = 200;

export interface FixDraft {
  basis: FixBasis;
  /** Null for every column. */
  columnId: number | null;
  /** Null until there is enough to try. */
  fix: Fix | null;
  /** The fix is about to change, as when its rule is still being learned. */
  isWaiting?: boolean;
  onApplied?: () => void;
  onClose: () => void;
}

/** A fix's preview, with a page of its values if they are listed, and the way to apply just that. */
export function useFix(
  { basis, columnId, fix, isWaiting, onApplied, onClose }: FixDraft,
  listsValues: boolean,
) {
  const [except, setExcept] = useState<string[]>([]);
  // Another fix starts from its first page. A value that was unticked stays so.
  const subject = JSON.stringify([columnId, fix, basis.input.basedOn]);
  const [place, setPlace] = useState({ subject, page: 1 });
  const page = place.subject === subject ? place.page : 1;
  const request = fix && { ...basis.input, columnId, fix, except };
  const asked = request && { ...request, ...(listsValues ? pageAt(page) : { offset: 0, limit: 0 }) };
  const { data: preview, error, isCurrent, refetch } = useSettledQuery('previewFix', asked, WAIT_MS);
  const { write, isPending } = useWrite('applyFix');
  const [wasRefused, setRefused] = useState(false);
  const isReady = isCurrent && !isWaiting && !isPending && !wasRefused && Boolean(preview?.cellCount);

  async function apply() {
    if (!isReady || !request || !preview) return;
    if (!(await write({ ...request, digest: preview.digest }))) return setRefused(true);
    onApplied?.();
    onClose();
  }
  function previewAgain() {
    basis.catchUp();
    setRefused(false);
    void refetch();
  }
  return {
    preview,
    error,
    isReady,
    wasRefused,
    apply,
    previewAgain,
    isBusy: isPending || isWaiting || (fix !== null && !isCurrent),
    paging: {
      page,
      except,
      onToggle: (key: string, isIn: boolean) => setExcept(toggled(except, key, !isIn)),
      onPage: (next: number) => setPlace({ subject, page: next }),
    },
  };
}
