import type { View } from '@emend/core/view';
import { useQueries } from '@tanstack/react-query';
import { useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import { query } from '@/ui/call';
import { useGridView } from './use-grid-view';

const PAGE_ROWS = 100;

type Page = Output<'readRows'>;
export type GridColumn = Page['columns'][number];
export interface GridRow {
  readonly index: number;
  readonly row: number;
  /** One that `isSaving` shows what was entered, which the server has yet to show. */
  readonly cells: (Page['rows'][number]['cells'][number] & { isSaving?: boolean })[];
}

export interface LoadedRows extends Omit<Page, 'rows'> {
  readonly rows: GridRow[];
  readonly view: View;
  /** Names the view and the version asked for. */
  readonly viewKey: string;
  /** False while the rows of an earlier view are still shown. */
  readonly isOfView: boolean;
}

/** An index in the view as it is on screen, by which the server can find rows that have not been loaded. */
export const seenAt = ({ view, digest, version, total }: LoadedRows, offset: number) => ({
  view,
  digest,
  basedOn: version,
  rowCount: total,
  offset,
});

/** The rows of the view at and around the given indexes. What was last loaded stays until the rest arrives. */
export function useRowPages(indexes: readonly number[]) {
  const { id: tableId, stamp } = useTableState();
  const { view, viewKey, at, problem } = useGridView();
  const offsets = [...new Set(indexes.map((index) => index - (index % PAGE_ROWS)))].sort((a, b) => a - b);
  const results = useQueries({
    queries: offsets.map((offset) => ({
      ...query('readRows', { tableId, view, at, offset, limit: PAGE_ROWS }, stamp),
      enabled: !problem,
      staleTime: Number.POSITIVE_INFINITY,
      gcTime: 30_000,
    })),
  });
  const key = `${viewKey}/${stamp}/${offsets}`;
  const [shown, setShown] = useState<{
    key: string;
    loaded: Omit<LoadedRows, 'isOfView'>;
  }>();
  const pages = results.flatMap(({ data }) => data ?? []);
  // A reload or a step can land between two pages, and change the columns.
  const doAgree = new Set(pages.map(({ columns }) => columns.map(({ id }) => id).join())).size === 1;
  if (pages.length === offsets.length && doAgree && shown?.key !== key) {
    const rows = pages.flatMap((page, place) =>
      page.rows.map((row, index) => ({ ...row, index: offsets[place] + index })),
    );
    setShown({ key, loaded: { ...pages[0], rows, view, viewKey } });
  }
  const loaded: LoadedRows | undefined = shown && {
    ...shown.loaded,
    isOfView: shown.loaded.viewKey === viewKey,
  };
  return { loaded, failed: results.find(({ error }) => error) };
}
