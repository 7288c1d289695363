import { figure } from '@emend/text/words';
import clsx from 'clsx';
import { Button } from '@/ui/button';

const PAGE_SIZE = 50;

/** For the page with this number, from 1. */
export const pageAt = (page: number, limit = PAGE_SIZE) => ({ offset: Math.max(0, page - 1) * limit, limit });

export function Pager(props: {
  label: string;
  page: number;
  total: number;
  pageSize?: number;
  className?: string;
  onChange: (page: number) => void;
}) {
  const { label, page, total, onChange } = props;
  const { offset, limit } = pageAt(page, props.pageSize);
  if (total <= limit && offset === 0) return null;
  const last = Math.max(1, Math.ceil(total / limit));
  return (
    <nav
      aria-label={label}
      className={clsx('flex items-center justify-end gap-2', props.className ?? 'mt-3')}
    >
      <span className="mr-1 text-muted tabular-nums">
        {offset < total
          ? `${figure(offset + 1)}–${figure(Math.min(total, offset + limit))} of ${figure(total)}`
          : `There are only ${figure(total)}`}
      </span>
      <Button small repeats disabled={page <= 1} onClick={() => onChange(Math.min(page - 1, last))}>
        Previous
      </Button>
      <Button small repeats disabled={page >= last} onClick={() => onChange(Math.max(1, page) + 1)}>
        Next
      </Button>
    </nav>
  );
}
