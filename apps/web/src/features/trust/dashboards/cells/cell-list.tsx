import { counted, figure } from '@emend/text/words';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Check, X } from 'lucide-react';
import { parseAsInteger, useQueryState } from 'nuqs';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { cellHref } from '@/features/tables/table/cell-href';
import { DownloadButton } from '@/features/trust/dashboards/download-button';
import { DASH } from '@/features/trust/dashboards/figures';
import { useScope } from '@/features/trust/dashboards/use-scope';
import type { Output } from '@/server/calls';
import { Badge } from '@/ui/badge';
import { Button } from '@/ui/button';
import { query } from '@/ui/call';
import { CellText } from '@/ui/cell/cell-text';
import { Change } from '@/ui/cell/change';
import { Link } from '@/ui/link';
import { Placeholder } from '@/ui/page';
import { Pending } from '@/ui/states';
import { Time } from '@/ui/time';
import type { Figure } from './figure-params';

type Cell = Output<'listFigureCells'>['cells'][number];

const PAGE_SIZE = 50;
const MAX_DOWNLOAD = 100_000;

const VERDICTS: Partial<Record<NonNullable<Cell['verdict']>, string>> = {
  applied: 'Accepted',
  confirmed: 'Confirmed',
  reported: 'Found wrong',
  returned: 'Sent back',
  overturned: 'Rejected',
};

/** A page of a figure's cells. Its number is in the address, so that coming back from the grid keeps the place. */
export function useFigureCells({ since, until, ...of }: Figure) {
  const { scope } = useScope();
  const [page, setPage] = useQueryState('page', parseAsInteger.withDefault(1));
  const input = { ...scope, ...of, from: since ?? scope.from, to: until ?? scope.to };
  const offset = Math.max(0, page - 1) * PAGE_SIZE;
  const status = useQuery({
    ...query('listFigureCells', { ...input, offset, limit: PAGE_SIZE }),
    placeholderData: keepPreviousData,
  });
  return { status, input, offset, page, setPage };
}

/** "Wrong" beside a value that was wrongly flagged would say the opposite of what is meant. */
function wordsFor({ show, work }: Figure, { isFlag }: Cell): [right: string, wrong: string] {
  if (show === 'audit') return ['No error', 'Error'];
  if (work === 'validate') return ['Upheld', 'Overruled'];
  return isFlag || work === 'detect' ? ['Real error', 'False alarm'] : ['Right', 'Wrong'];
}

function Judgement({ cell, of }: { cell: Cell; of: Figure }) {
  const { isRight, verdict } = cell;
  if (isRight === null) return verdict ? VERDICTS[verdict] : DASH;
  return (
    <span className="flex">
      <Badge tone={isRight ? 'good' : 'bad'}>
        {isRight ? <Check aria-hidden="true" /> : <X aria-hidden="true" />}
        {wordsFor(of, cell)[isRight ? 0 : 1]}
      </Badge>
    </span>
  );
}

function layoutOf({ show }: Figure) {
  const isTask = ['open', 'uncovered', 'done', 'given'].includes(show);
  return { isTask, isJudged: !isTask && !['flags', 'repairs'].includes(show) };
}

function CellRow({ cell, of }: { cell: Cell; of: Figure }) {
  const { isTask, isJudged } = layoutOf(of);
  const { tables } = useDataset();
  const { tableName, columnTitle, row, cellCount, before, after, person, at } = cell;
  return (
    <tr className="relative hover:bg-panel">
      <td className={isTask ? 'w-full max-w-0 truncate' : 'max-w-72 truncate'}>
        {tables.length > 1 && <span className="text-muted">{tableName} · </span>}
        <Link href={cellHref(cell)} className="font-medium after:absolute after:inset-0">
          {columnTitle}, row {figure(row + 1)}
        </Link>
        {cellCount > 1 && <span className="text-muted"> and {counted(cellCount - 1, 'other')}</span>}
      </td>
      {!isTask && (
        <td className="wrap-anywhere w-full whitespace-normal">
          {before === null ? (
            DASH
          ) : after === null ? (
            <CellText value={before} />
          ) : (
            <Change {...{ before, after }} />
          )}
        </td>
      )}
      {isJudged && (
        <td>
          <Judgement cell={cell} of={of} />
        </td>
      )}
      {(isTask || isJudged) && <td className="max-w-48 truncate">{person ?? DASH}</td>}
      <td className="text-right text-muted">{at ? <Time at={at} /> : 'Not judged yet'}</td>
    </tr>
  );
}

export function CellList({ status, input, offset, page, setPage }: ReturnType<typeof useFigureCells>) {
  if (!status.data) return <Pending of={status} />;
  const { cells, total } = status.data;
  // A narrower period, or work that goes on, may leave fewer pages.
  if (cells.length === 0 && page > 1 && !status.isPlaceholderData) queueMicrotask(() => setPage(null));
  if (cells.length === 0) return <Placeholder>There are none.</Placeholder>;
  const { isTask, isJudged } = layoutOf(input);
  return (
    <div>
      <table className="list-table whitespace-nowrap">
        <thead>
          <tr>
            <th>Cell</th>
            {!isTask && <th>Value</th>}
            {isJudged && <th>Verdict</th>}
            {(isTask || isJudged) && <th>{isTask ? 'Person' : 'Validator'}</th>}
            <th className="text-right">When</th>
          </tr>
        </thead>
        <tbody>
          {cells.map((cell, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a cell may be listed twice, and rows hold no state
            <CellRow key={index} cell={cell} of={input} />
          ))}
        </tbody>
      </table>
      <nav aria-label="Pages of cells" className="mt-3 flex items-center gap-2">
        {total <= MAX_DOWNLOAD ? (
          <DownloadButton sheet="cells" input={{ ...input, limit: MAX_DOWNLOAD }} />
        ) : (
          <span className="text-muted text-xs">
            To download, choose a job or a period with at most {figure(MAX_DOWNLOAD)}.
          </span>
        )}
        <span className="mr-1 ml-auto text-muted tabular-nums">
          {figure(offset + 1)}–{figure(Math.min(total, offset + PAGE_SIZE))} of {figure(total)}
        </span>
        {total > PAGE_SIZE && (
          <>
            <Button small disabled={page <= 1} onClick={() => setPage(page - 1)}>
              Previous
            </Button>
            <Button small disabled={offset + PAGE_SIZE >= total} onClick={() => setPage(page + 1)}>
              Next
            </Button>
          </>
        )}
      </nav>
    </div>
  );
}
