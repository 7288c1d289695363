import { type FacetSubject, isFiltered, WHOLE_TABLE } from '@emend/core/view';
import { counted } from '@emend/text/words';
import { Check, Flag, ListChecks, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { ViewChips } from '@/features/tables/selection/view-chips';
import { useOpenStep } from '@/features/tables/step-menu/step-menu';
import { useTableState } from '@/features/tables/table/table-context';
import { Button, LinkButton } from '@/ui/button';
import { useGridView } from './use-grid-view';
import { sectionOf, useOpenFacets } from './use-open-facets';
import type { LoadedRows } from './use-row-pages';
import { useViewQuery } from './use-view-query';
import { type ViewAction, ViewCellsDialog } from './view-cells-dialog';
import { viewToParams } from './view-params';

/** What the view is, and what can be made of its rows. */
export function ViewBar({ loaded, columnId }: { loaded?: LoadedRows; columnId: number }) {
  const { id, dataset, columns, can } = useTableState();
  const { view, at, go, lapsedCount } = useGridView();
  const { open } = useOpenFacets();
  const openStep = useOpenStep();
  const [action, setAction] = useState<ViewAction>();
  const hasRule = view.facets.some(({ kind }) => kind === 'rule');
  const rules = useViewQuery('countRuleFacets', {}, hasRule).data;
  if (!isFiltered(view) && !view.sort && lapsedCount === 0) return null;
  const canAct = at === undefined && isFiltered(view) && loaded !== undefined && loaded.total > 0;
  const facetedIds = view.facets.flatMap((facet: FacetSubject) => facet.columnId ?? []);
  return (
    <div className="flex shrink-0 flex-wrap items-start gap-1 border-b px-3 py-1.5 [&>a]:h-6 [&>button]:h-6">
      <ViewChips
        view={view}
        columns={loaded?.columns ?? columns}
        ruleName={(ruleId) => rules?.find((rule) => rule.id === ruleId)?.name}
        onChange={(changed) => go(changed, at)}
        onOpen={(facet) => open(sectionOf(facet))}
      />
      {lapsedCount > 0 && (
        <p role="note" className="text-warn text-xs leading-6">
          Left out: {counted(lapsedCount, 'filter')} on a column that is no longer here.
        </p>
      )}
      <Button small look="quiet" className="mr-auto text-xs" onClick={() => go(WHOLE_TABLE, at)}>
        Clear all
      </Button>
      {canAct && can.includes('repair') && (
        <Button
          small
          className="text-xs"
          disabled={!loaded.isOfView}
          onClick={() => setAction('confirmView')}
        >
          <Check />
          Keep these as they are
        </Button>
      )}
      {canAct && can.includes('report') && (
        <Button small className="text-xs" disabled={!loaded.isOfView} onClick={() => setAction('reportView')}>
          <Flag />
          Report these
        </Button>
      )}
      {canAct && openStep && (
        <Button small className="text-xs" onClick={() => openStep({ kind: 'removeRows', columnId })}>
          <Trash2 />
          Remove these
        </Button>
      )}
      {canAct && can.includes('manage') && (
        <LinkButton
          small
          className="text-xs"
          href={`/datasets/${dataset.id}/jobs/new?table=${id}&${viewToParams({ ...view, sort: undefined })}`}
        >
          <ListChecks />
          Make a job
        </LinkButton>
      )}
      {action && loaded && (
        <ViewCellsDialog
          {...{ action, view, loaded }}
          columnId={facetedIds.at(-1) ?? columnId}
          onClose={() => setAction(undefined)}
        />
      )}
    </div>
  );
}
