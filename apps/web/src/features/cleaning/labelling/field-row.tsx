import { type CellLabel, labelFor } from '@emend/table';
import { figure } from '@emend/text/words';
import clsx from 'clsx';
import { Check, CircleHelp, Flag, PencilLine, TriangleAlert, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { ValueEditor } from '@/features/tables/cell/value-editor';
import { CellText } from '@/ui/cell/cell-text';
import { Change } from '@/ui/cell/change';
import { Answers } from './answers';
import type { RowToLabel } from './use-labelling';

export const FIELD_GRID =
  'grid grid-cols-[6rem_minmax(0,1fr)] gap-x-4 px-4 md:grid-cols-[minmax(6rem,0.9fr)_minmax(0,2.4fr)_repeat(3,minmax(0,1fr))_minmax(0,1.1fr)] md:px-6';

const LOOKS = {
  right: { title: 'Right', Icon: Check, ink: 'text-muted' },
  corrected: { title: 'Corrected', Icon: PencilLine, ink: 'text-good' },
  wrong: { title: 'Wrong, value unknown', Icon: X, ink: 'text-bad' },
  unsure: { title: 'Unsure', Icon: CircleHelp, ink: 'text-warn' },
};
const SUSPECT = { title: 'Looks wrong', Icon: Flag, ink: 'text-warn' };
const DOUBTED = { title: 'Worth a second look', Icon: TriangleAlert, ink: 'text-warn' };

interface Props {
  cell: RowToLabel['cells'][number];
  similarRows: readonly number[];
  label: CellLabel;
  isActive: boolean;
  onActivate: () => void;
  onLabel: (label: CellLabel) => void;
  /** Shown while its value is typed, and for as long as it is the active, corrected field. */
  warnings: ReactNode;
}

/** One cell of the row, beside the same cell of similar rows. The active one shows the possible answers. */
export function FieldRow({ cell, similarRows, label, isActive, onActivate, onLabel, warnings }: Props) {
  const ref = useRef<HTMLLIElement>(null);
  /** While typing: the label that Esc goes back to. */
  const [beforeEdit, setBeforeEdit] = useState<CellLabel>();
  if (beforeEdit && !isActive) setBeforeEdit(undefined);
  useEffect(() => {
    if (isActive) ref.current?.scrollIntoView({ block: 'nearest' });
  }, [isActive]);

  const value = label.kind === 'corrected' ? label.value : cell.value;
  const usualLook = label.kind === 'right' && cell.suspicion ? SUSPECT : LOOKS[label.kind];
  const { title, Icon, ink } = cell.doubt && label === cell.label ? DOUBTED : usualLook;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys do the same, for the whole screen
    <li
      ref={ref}
      aria-label={cell.title}
      aria-current={isActive}
      onClick={onActivate}
      className={clsx(
        FIELD_GRID,
        'scroll-mt-9 border-b py-2 touch:py-3',
        isActive ? 'bg-panel shadow-[inset_2px_0_var(--color-accent)]' : 'cursor-pointer hover:bg-panel',
      )}
    >
      <span className="truncate text-muted" title={cell.title}>
        {cell.title}
      </span>
      <div className="flex gap-2">
        <Icon aria-label={title} className={clsx('mt-0.75 size-3.5 shrink-0', ink)} />
        <div
          className={clsx(
            'wrap-anywhere min-w-0 flex-1 font-medium',
            beforeEdit ? '-my-1.25' : 'max-h-40 overflow-auto',
          )}
        >
          {beforeEdit ? (
            <ValueEditor
              label={`Right value of ${cell.title}`}
              value={value}
              onChange={(typed) => onLabel(labelFor(cell.value, typed))}
              onDone={() => setBeforeEdit(undefined)}
              onCancel={() => {
                onLabel(beforeEdit);
                setBeforeEdit(undefined);
              }}
            />
          ) : label.kind === 'corrected' ? (
            <Change before={cell.value} after={value} />
          ) : (
            <>
              <span className={clsx(label.kind === 'wrong' && 'text-bad line-through')}>
                <CellText value={value} />
              </span>
              {cell.proposal !== null && !isActive && (
                <span className="ml-2 font-normal text-muted">
                  <CellText value={cell.proposal} />?
                </span>
              )}
            </>
          )}
        </div>
      </div>
      {similarRows.map((row, at) => (
        <span
          key={row}
          title={cell.similar[at]}
          className={clsx('truncate max-md:hidden', cell.similar[at] === value && 'text-muted')}
        >
          <CellText value={cell.similar[at]} />
        </span>
      ))}
      <div className={clsx('col-start-6 row-start-1 text-muted max-md:hidden', isActive && 'row-span-2')}>
        {cell.common.slice(0, isActive ? undefined : 1).map((common) => (
          <p key={common.value} title={common.value} className="flex justify-between gap-2">
            <span className="truncate">
              <CellText value={common.value} />
            </span>
            <span className="text-xs tabular-nums leading-5">{figure(common.count)}</span>
          </p>
        ))}
      </div>
      {isActive && (
        <Answers
          cell={cell}
          label={label}
          onEdit={() => setBeforeEdit(label)}
          onLabel={(chosen) => {
            setBeforeEdit(undefined);
            onLabel(chosen);
          }}
        />
      )}
      {isActive && (beforeEdit || label.kind === 'corrected') && (
        <div className="col-span-full *:mt-2 md:col-[2/span_4]">{warnings}</div>
      )}
    </li>
  );
}
