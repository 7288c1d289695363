import { figure } from '@emend/text/words';
import { Button } from '@/ui/button';

const PAGE_SIZE = 50;

/** For the page with this number, from 1. */
export const pageAt = (page: number) => ({ offset: Math.max(0, page - 1) * PAGE_SIZE, limit: PAGE_SIZE });

export function Pager(props: {
  label: string;
  page: number;
  total: number;
  onChange: (page: number) => void;
}) {
  const { label, page, total, onChange } = props;
  const { offset } = pageAt(page);
  if (total <= PAGE_SIZE && offset === 0) return null;
  const last = Math.max(1, Math.ceil(total / PAGE_SIZE));
  return (
    <nav aria-label={label} className="mt-3 flex items-center justify-end gap-2">
      <span className="mr-1 text-muted tabular-nums">
        {offset < total
          ? `${figure(offset + 1)}–${figure(Math.min(total, offset + PAGE_SIZE))} of ${figure(total)}`
          : `There are only ${figure(total)}`}
      </span>
      <Button small disabled={page <= 1} onClick={() => onChange(Math.min(page - 1, last))}>
        Previous
      </Button>
      <Button small disabled={page >= last} onClick={() => onChange(Math.max(1, page) + 1)}>
        Next
      </Button>
    </nav>
  );
}
