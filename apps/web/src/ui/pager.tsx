import { figure } from '@emend/text/words';
import clsx from 'clsx';
import { useState } from 'react';
import { Button } from '@/ui/button';

const PAGE_SIZE = 50;

/** For the page with this number, from 1. */
export const pageAt = (page: number, limit = PAGE_SIZE) => ({ offset: Math.max(0, page - 1) * limit, limit });

/** The way through a list that goes by key. `keys` are the `next` of each page that has been passed. */
export const pagesAlong = <Key,>(keys: Key[], setKeys: (keys: Key[]) => unknown, limit = PAGE_SIZE) => ({
  input: { after: keys.at(-1), limit },
  isFirst: keys.length === 0,
  goBack: () => setKeys(keys.slice(0, -1)),
  restart: () => setKeys([]),
  /** For `Pager`. */
  of: ({ data, isPlaceholderData }: { data?: { next: Key | null }; isPlaceholderData: boolean }) => ({
    page: keys.length + 1,
    pageSize: limit,
    hasNext: Boolean(data?.next),
    onChange(page: number) {
      if (page <= keys.length) setKeys(keys.slice(0, page - 1));
      // Until this page has come, the key is that of the one before.
      else if (data?.next && !isPlaceholderData) setKeys([...keys, data.next]);
    },
  }),
});

export function usePages<List extends { next: unknown }>(limit?: number) {
  const [keys, setKeys] = useState<NonNullable<List['next']>[]>([]);
  return pagesAlong(keys, setKeys, limit);
}

export function Pager(props: {
  label: string;
  page: number;
  /** A list that goes by key need not have one. */
  total?: number;
  hasNext?: boolean;
  pageSize?: number;
  className?: string;
  onChange: (page: number) => void;
}) {
  const { label, page, total, onChange } = props;
  const { offset, limit } = pageAt(page, props.pageSize);
  const last = Math.max(1, Math.ceil((total ?? Infinity) / limit));
  const { hasNext = page < last } = props;
  if (!hasNext && offset === 0) return null;
  return (
    <nav
      aria-label={label}
      className={clsx('flex items-center justify-end gap-2', props.className ?? 'mt-3')}
    >
      <span className="mr-1 text-muted tabular-nums">
        {total === undefined
          ? `Page ${figure(page)}`
          : offset < total
            ? `${figure(offset + 1)}–${figure(Math.min(total, offset + limit))} of ${figure(total)}`
            : `There are only ${figure(total)}`}
      </span>
      <Button small repeats disabled={page <= 1} onClick={() => onChange(Math.min(page - 1, last))}>
        Previous
      </Button>
      <Button small repeats disabled={!hasNext} onClick={() => onChange(Math.max(1, page) + 1)}>
        Next
      </Button>
    </nav>
  );
}
