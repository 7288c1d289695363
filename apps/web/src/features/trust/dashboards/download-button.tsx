import { Download } from 'lucide-react';
import { buttonClass } from '@/ui/button';
import type { SheetName } from './sheets';
import { useScope } from './use-scope';

/** Downloads a table as CSV, for the job and period in the address. */
export function DownloadButton({
  sheet,
  input,
  label = 'CSV',
}: {
  sheet: SheetName;
  input?: object;
  label?: string;
}) {
  const { scope } = useScope();
  const search = new URLSearchParams({ input: JSON.stringify({ ...scope, ...input }) });
  return (
    <a
      href={`/internal/dashboard/${sheet}?${search}`}
      download
      aria-label={`Download ${sheet} as CSV`}
      className={buttonClass({ look: 'quiet', small: true })}
    >
      <Download />
      {label}
    </a>
  );
}
