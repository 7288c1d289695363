import { counted, figure } from '@emend/text/words';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Check, X } from 'lucide-react';
import { parseAsArrayOf, parseAsInteger, useQueryState } from 'nuqs';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { cellHref, cellName } from '@/features/tables/table/cell-href';
import { DownloadButton } from '@/features/trust/dashboards/download-button';
import { useScope } from '@/features/trust/dashboards/use-scope';
import type { Output } from '@/server/calls';
import { Badge } from '@/ui/badge';
import { query } from '@/ui/call';
import { CellText } from '@/ui/cell/cell-text';
import { Change } from '@/ui/cell/change';
import { Link } from '@/ui/link';
import { Placeholder } from '@/ui/page';
import { Pager, pagesAlong } from '@/ui/pager';
import { Pending } from '@/ui/states';
import { DASH, Table } from '@/ui/table';
import { Time } from '@/ui/time';
import type { Figure } from './figure-params';

type Cell = Output<'listFigureCells'>['cells'][number];

type Key = NonNullable<Output<'listFigureCells'>['next']>;

const KEYS = parseAsArrayOf(parseAsArrayOf(parseAsInteger, '_')).withDefault([]);
const MAX_DOWNLOAD = 100_000;

const VERDICTS: Partial<Record<NonNullable<Cell['verdict']>, string>> = {
  applied: 'Accepted',
  confirmed: 'Confirmed',
  reported: 'Found wrong',
  returned: 'Sent back',
  overturned: 'Rejected',
};

/** A page of a figure's cells. The way to it is in the address, so that coming back from the grid keeps the place. */
export function useFigureCells({ since, until, ...of }: Figure) {
  const { scope } = useScope();
  const { stamp } = useDataset();
  const [keys, setKeys] = useQueryState('after', KEYS);
  const pages = pagesAlong(keys as Key[], setKeys);
  const input = { ...scope, ...of, from: since ?? scope.from, to: until ?? scope.to };
  const status = useQuery({
    ...query('listFigureCells', { ...input, ...pages.input }, stamp),
    placeholderData: keepPreviousData,
  });
  return { status, input, pages };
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

function CellTable({ cells, of }: { cells: Cell[]; of: Figure }) {
  const { tables } = useDataset();
  const isTask = ['open', 'uncovered', 'done', 'given'].includes(of.show);
  const isJudged = !isTask && !['flags', 'repairs'].includes(of.show);
  return (
    <Table
      className="whitespace-nowrap"
      rows={cells}
      columns={[
        {
          title: 'Cell',
          className: isTask ? 'w-full max-w-0 truncate' : 'max-w-72 truncate',
          cell: (cell) => (
            <>
              {tables.length > 1 && <span className="text-muted">{cell.tableName} · </span>}
              <Link href={cellHref(cell)} className="row-link">
                {cellName(cell)}
              </Link>
              {cell.cellCount > 1 && (
                <span className="text-muted"> and {counted(cell.cellCount - 1, 'other')}</span>
              )}
            </>
          ),
        },
        !isTask && {
          title: 'Value',
          className: 'wrap-anywhere w-full whitespace-normal',
          cell: ({ before, after }) =>
            before === null ? (
              DASH
            ) : after === null ? (
              <CellText value={before} />
            ) : (
              <Change {...{ before, after }} />
            ),
        },
        isJudged && { title: 'Verdict', cell: (cell) => <Judgement {...{ cell, of }} /> },
        (isTask || isJudged) && {
          title: isTask ? 'Person' : 'Validator',
          className: 'max-w-48 truncate',
          cell: ({ person }) => person ?? DASH,
        },
        {
          title: 'When',
          className: 'text-muted',
          figure: ({ at }) => (at ? <Time at={at} /> : 'Not judged yet'),
        },
      ]}
    />
  );
}

export function CellList({ status, input, pages }: ReturnType<typeof useFigureCells>) {
  if (!status.data) return <Pending of={status} />;
  const { cells, total } = status.data;
  // A narrower period, or work that goes on, may leave fewer pages.
  if (cells.length === 0 && !pages.isFirst && !status.isPlaceholderData) queueMicrotask(pages.restart);
  if (cells.length === 0) return <Placeholder>There are none.</Placeholder>;
  return (
    <div>
      <CellTable cells={cells} of={input} />
      <div className="mt-3 flex items-center gap-2">
        {total <= MAX_DOWNLOAD ? (
          <DownloadButton sheet="cells" input={{ ...input, limit: MAX_DOWNLOAD }} />
        ) : (
          <span className="text-muted text-xs">
            To download, choose a job or a period with at most {figure(MAX_DOWNLOAD)}.
          </span>
        )}
        <Pager label="Pages of cells" className="ml-auto" total={total} {...pages.of(status)} />
      </div>
    </div>
  );
}
