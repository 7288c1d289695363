import { figure } from '@emend/text/words';
import { cellHref } from '@/features/tables/table/cell-href';
import type { Output } from '@/server/calls';
import { Badge, type BadgeTone } from '@/ui/badge';
import { CellText } from '@/ui/cell/cell-text';
import { Change } from '@/ui/cell/change';
import { Link } from '@/ui/link';
import { Time } from '@/ui/time';

type Report = Output<'listReports'>[number];

function statusOf({ outcome, isValidated, holder }: Report): [BadgeTone, string] {
  if (outcome === 'repaired') return ['good', isValidated ? 'Repaired and validated' : 'Repaired'];
  if (outcome === 'replaced') return ['plain', 'Replaced by a later file'];
  if (outcome === 'kept') return ['plain', isValidated ? 'Confirmed as it was' : 'Kept as it was'];
  if (holder) return ['accent', `With ${holder}`];
  return ['warn', outcome === 'upheld' ? 'Found wrong, not yet repaired' : 'Recorded'];
}

export function ReportList({ reports }: { reports: Report[] }) {
  return (
    <ul className="rounded-lg border">
      {reports.map((report) => {
        const [tone, status] = statusOf(report);
        return (
          <li
            key={`${report.tableId}/${report.version}`}
            className="relative flex items-center gap-x-4 gap-y-1 border-b max-md:flex-wrap px-4 py-2.5 last:border-b-0 hover:bg-panel"
          >
            <Link
              href={cellHref(report)}
              className="w-full shrink-0 truncate md:w-64 after:absolute after:inset-0"
            >
              <span className="font-medium">{report.columnTitle}</span>
              <span className="text-muted">
                {' '}
                in row {report.row + 1} of {report.tableName}
                {report.cellCount > 1 && `, and ${figure(report.cellCount - 1)} more`}
              </span>
            </Link>
            <span className="line-clamp-2 min-w-0 flex-1 max-md:basis-full">
              {report.outcome === 'repaired' ? (
                <Change before={report.reported} after={report.value} />
              ) : (
                <CellText value={report.reported} />
              )}
            </span>
            <Badge tone={tone}>{status}</Badge>
            <span className="text-muted text-xs">
              <Time at={report.at} />
            </span>
          </li>
        );
      })}
    </ul>
  );
}
