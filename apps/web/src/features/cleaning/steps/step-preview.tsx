import { counted, figure } from '@emend/text/words';
import clsx from 'clsx';
import { Placeholder } from '@/features/cleaning/bulk/group-list';
import type { StepKind } from '@/features/tables/step-menu/step-request';
import type { Output } from '@/server/calls';
import { CellText } from '@/ui/cell/cell-text';
import { Notice } from '@/ui/states';
import { type Column, Table } from '@/ui/table';

type Preview = Output<'previewStep'>;
type Row = Preview['rows'][number];

const FAILURES_SHOWN = 3;
/** Their rows before and after do not pair off. */
const REGROUPS: readonly StepKind[] = ['splitRows', 'joinRows', 'mergeRows'];

export function describeEffects({ counts, isSample, sampleCount }: Preview): string {
  const effects = [
    counts.changedCells > 0 && `${counted(counts.changedCells, 'cell')} to write`,
    counts.addedRows > 0 && `${counted(counts.addedRows, 'row')} to add`,
    counts.removedRows > 0 && `${counted(counts.removedRows, 'row')} to remove`,
    counts.failures > 0 && counted(counts.failures, 'failure'),
  ].filter(Boolean);
  if (effects.length === 0) return '';
  return (
    effects.join(', ') +
    (isSample ? ` in the first ${figure(sampleCount)} of ${counted(counts.chosen, 'row')}` : '')
  );
}

const TITLES = { before: 'Before', after: 'After' };

type Side = keyof typeof TITLES;

/** The columns worth showing on each side, each with its place in a row's values. Those that are written come first. */
function columnsShown({ before, columns }: Preview, kind: StepKind) {
  const isWritten = ({ id }: { id: number | null }) =>
    columns.some((column) => column.id === id && column.isWritten);
  const [old, all] = [before, columns].map((side) =>
    side.map((column, at) => ({ ...column, at })).sort((a, b) => Number(isWritten(b)) - Number(isWritten(a))),
  );
  if (kind === 'removeColumns' || kind === 'removeRows') return { before: old, after: [] };
  if (kind === 'reorder' || kind === 'addRow') return { before: [], after: all };
  if (kind === 'rename') return { before: old, after: all.filter(({ id }) => id === old[0].id) };
  return { before: old, after: REGROUPS.includes(kind) ? all : all.filter(isWritten) };
}

function Pane(props: {
  preview: Preview;
  shown: Record<Side, { title: string; at: number }[]>;
  sides: Side[];
}) {
  const { shown } = props;
  const { rows, failures } = props.preview;
  const sides = props.sides.filter((side) => shown[side].length > 0);
  const columnsOf = (side: Side): Column<Row> => ({
    title: <span className="eyebrow">{shown.after.length > 0 ? TITLES[side] : 'To be removed'}</span>,
    className: 'border-l py-1!',
    columns: shown[side].map(({ title, at }, place) => ({
      title,
      className: clsx('max-w-36 truncate py-1! sm:max-w-64', place === 0 && 'border-l'),
      cell: (row) => row[side] && <CellText value={row[side][at]} />,
    })),
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else that takes the focus
    <div tabIndex={0} className="min-h-0 min-w-0 flex-1 overflow-auto -outline-offset-2">
      <Table
        keepsColumns
        hasStickyHead
        label={sides.map((side) => TITLES[side]).join(' and ')}
        rows={rows.filter((row) => sides.some((side) => row[side]))}
        rowProps={({ row }) => ({
          className: clsx(failures.some((failure) => failure.row === row) && 'bg-warn-soft'),
        })}
        columns={[
          {
            title: 'Row',
            className: 'w-0 py-1! text-muted',
            figure: ({ row }) => (row === null ? 'new' : row + 1),
          },
          ...sides.map(columnsOf),
        ]}
      />
    </div>
  );
}

/** The first rows that a step affects, before and after. */
export function StepPreview({ preview, kind }: { preview: Preview; kind: StepKind }) {
  if (preview.rows.length === 0)
    return (
      <Placeholder>
        {preview.isSample
          ? `This would change none of the first ${counted(preview.sampleCount, 'row')}.`
          : 'This would change no row.'}
      </Placeholder>
    );
  const pane = { preview, shown: columnsShown(preview, kind) };
  if (!REGROUPS.includes(kind)) return <Pane {...pane} sides={['before', 'after']} />;
  return (
    <div className="flex min-h-0 flex-1 max-sm:flex-col max-sm:divide-y-4 sm:divide-x-4">
      <Pane {...pane} sides={['before']} />
      <Pane {...pane} sides={['after']} />
    </div>
  );
}

export function Failures({ preview: { counts, failures, isSample } }: { preview: Preview }) {
  if (counts.failures === 0) return null;
  return (
    <Notice tone="warn">
      <p className="font-medium">
        This fails on {isSample && 'at least '}
        {counted(counts.failures, 'cell')}, which will be flagged.
      </p>
      <ul>
        {failures.slice(0, FAILURES_SHOWN).map(({ row, columnTitle, value, reason }) => (
          <li key={`${row}/${columnTitle}`}>
            {columnTitle}, row {figure(row + 1)}
            {value !== '' && (
              <>
                , “<CellText value={value} />”
              </>
            )}
            : {reason}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
