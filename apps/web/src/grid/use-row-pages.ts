import type { View as GridView } from '@emend/core/view';
import { useQueries } from '@tanstack/react-query';
import { useState } from 'react';
import { query } from '@/client/call';
import type { Output } from '@/server/calls';
import { useTableState } from '@/table/table-context';

const PAGE_ROWS = 100;

export type GridRow = Output<'readRows'>['rows'][number] & { readonly index: number };

interface Loaded {
  readonly total: number;
  readonly rows: GridRow[];
}

/** The rows of the view at and around the given indexes. What was last loaded stays until the rest arrives. */
export function useRowPages(view: GridView, indexes: readonly number[]) {
  const { id: tableId, stamp } = useTableState();
  const offsets = [...new Set(indexes.map((index) => index - (index % PAGE_ROWS)))].sort((a, b) => a - b);
  const results = useQueries({
    queries: offsets.map((offset) => ({
      ...query('readRows', { tableId, view, offset, limit: PAGE_ROWS }, stamp),
      staleTime: Number.POSITIVE_INFINITY,
      gcTime: 30_000,
    })),
  });
  const key = JSON.stringify([view, stamp, offsets]);
  const [shown, setShown] = useState<{ key: string; loaded: Loaded }>();
  const pages = results.flatMap(({ data }) => data ?? []);
  if (pages.length === offsets.length && shown?.key !== key) {
    const rows = pages.flatMap((page, at) =>
      page.rows.map((row, index) => ({ ...row, index: offsets[at] + index })),
    );
    setShown({ key, loaded: { total: pages[0].total, rows } });
  }
  return { loaded: shown?.loaded, failed: results.find(({ error }) => error) };
}
