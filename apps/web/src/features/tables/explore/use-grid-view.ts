import { type Facet, type FacetSubject, isAbout, type View, viewSchema } from '@emend/core/view';
import { parseAsString, useQueryStates } from 'nuqs';
import { useMemo } from 'react';
import { toast } from 'sonner';
import {
  MAX_QUERY_LENGTH,
  onColumns,
  viewFromParams,
  viewToParams,
} from '@/features/tables/explore/view-params';
import { useTableState } from '@/features/tables/table/table-context';

const PARAMETERS = {
  facets: parseAsString,
  search: parseAsString,
  sort: parseAsString,
  descending: parseAsString,
  at: parseAsString,
};

/** What the grid shows lives in the address, so that it can be reloaded and shared, and Back undoes a step. */
export function useGridView() {
  const [texts, setTexts] = useQueryStates(PARAMETERS);
  const addressed = useMemo(
    () => viewFromParams({ get: (name) => texts[name as keyof typeof texts] }),
    [texts],
  );
  const { at, problem } = addressed;
  const { columns } = useTableState();
  // The address keeps what is on a column that has gone, so that it returns with the column.
  const view = useMemo(
    () => (at === undefined ? onColumns(addressed.view, columns) : addressed.view),
    [addressed, at, columns],
  );

  function go(next: View, version: number | undefined, history: 'push' | 'replace' = 'push') {
    const params = viewToParams(next, version);
    const refusal =
      viewSchema.safeParse(next).error?.issues[0].message ??
      (String(params).length > MAX_QUERY_LENGTH && 'That is more than a link can hold. Choose fewer values.');
    if (refusal) return void toast.error(refusal);
    const entries = Object.keys(PARAMETERS).map((name) => [name, params.get(name)]);
    void setTexts(Object.fromEntries(entries), { history });
  }

  return {
    view,
    /** Changes when the person goes to another view, and not when a column comes or goes. */
    viewKey: JSON.stringify([addressed.view, at]),
    /** How many of the address's facets are left out. */
    lapsedCount: addressed.view.facets.length - view.facets.length,
    at,
    problem,
    go,
    change: (changes: Partial<View>, history?: 'push' | 'replace') =>
      go({ ...view, ...changes }, at, history),
    facetOn: <Kind extends Facet['kind']>(subject: FacetSubject & { kind: Kind }) =>
      view.facets.find((facet) => isAbout(facet, subject)) as (Facet & { kind: Kind }) | undefined,
    /** Puts a facet in the place of the one on this subject, or with null, drops that one. */
    setFacet(subject: FacetSubject, facet: Facet | null) {
      const index = view.facets.findIndex((other) => isAbout(other, subject));
      const facets = view.facets.toSpliced(
        index < 0 ? view.facets.length : index,
        1,
        ...(facet ? [facet] : []),
      );
      go({ ...view, facets }, at);
    },
  };
}
