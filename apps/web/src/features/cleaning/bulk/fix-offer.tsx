import { counted } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import { X } from 'lucide-react';
import { useState } from 'react';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import { useBulkFix } from '@/features/tables/fix-menu/fix-menu';
import { useTableState } from '@/features/tables/table/table-context';
import { Button } from '@/ui/button';
import { query } from '@/ui/call';
import { Change } from '@/ui/cell/change';

/** After a correction, offers to carry it to the rest of its column. It belongs to no cell, as that one may leave the view. */
export function FixOffer({ columnId }: { columnId: number }) {
  const open = useBulkFix();
  const { id: tableId, ownWrite } = useTableState();
  const { view } = useGridView();
  const [dismissed, setDismissed] = useState<number>();
  const { data: offer } = useQuery({
    ...query('offerFixes', { tableId, columnId, view }, String(ownWrite?.version)),
    enabled: open !== null && ownWrite?.columnId === columnId,
    staleTime: Number.POSITIVE_INFINITY,
    // The last offer stays until the next arrives, so that it does not blink at each example.
    placeholderData: (last, lastQuery) =>
      (lastQuery?.queryKey[1] as { columnId: number } | undefined)?.columnId === columnId ? last : undefined,
  });
  const hasMovedOn = ownWrite !== null && ownWrite.columnId !== columnId;
  if (!open || !offer || hasMovedOn || offer.version === dismissed || !(offer.identical || offer.rule))
    return null;
  const { identical, rule } = offer;
  return (
    <section
      aria-label="Fix the rest"
      aria-live="polite"
      className="sticky bottom-0 mt-auto flex flex-col items-start gap-2 border-t bg-accent-soft p-4"
    >
      <div className="flex w-full items-center justify-between">
        <h3 className="font-medium">Fix the rest the same way?</h3>
        <Button
          small
          look="quiet"
          className="-m-1"
          aria-label="Dismiss"
          onClick={() => setDismissed(offer.version)}
        >
          <X />
        </Button>
      </div>
      {identical && (
        <>
          <p className="line-clamp-3">
            <Change before={identical.from} after={identical.to} />
          </p>
          <Button small hotkey="alt+a" onClick={() => open({ kind: 'identical', columnId, ...identical })}>
            Also change the {counted(identical.cellCount, 'identical cell')}
          </Button>
        </>
      )}
      {rule && (
        <>
          <p className="wrap-anywhere">{rule.title}</p>
          <Button
            small
            hotkey="alt+x"
            onClick={() => open({ kind: 'example', columnId, examples: rule.examples })}
          >
            Use this rule on {counted(rule.cellCount, 'cell')}
          </Button>
        </>
      )}
    </section>
  );
}
