import { figure } from '@emend/text/words';
import { History } from 'lucide-react';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import { useTableState } from '@/features/tables/table/table-context';
import { Button, LinkButton } from '@/ui/button';

export function PastBanner() {
  const { version, href } = useTableState();
  const { view, at, go } = useGridView();
  if (at === undefined || at > version) return null;
  return (
    <div
      role="note"
      className="flex min-h-10 shrink-0 flex-wrap items-center gap-x-2 border-b bg-warn-soft px-4 py-1"
    >
      <History aria-hidden="true" className="size-3.5 text-warn" />
      <p className="mr-auto text-warn">
        <span className="font-medium">
          The table as it was at version {figure(at)} of {figure(version)}.
        </span>{' '}
        It cannot be changed.
      </p>
      <LinkButton small href={`${href}/history`}>
        All versions
      </LinkButton>
      <Button small onClick={() => go(view, undefined)}>
        Back to the present
      </Button>
    </div>
  );
}
