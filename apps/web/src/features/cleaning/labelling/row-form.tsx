import type { CellLabel } from '@emend/table';
import { counted, figure } from '@emend/text/words';
import { type ReactNode, useState } from 'react';
import { EditWarnings } from '@/features/cleaning/rules/edit-warnings';
import { Button } from '@/ui/button';
import { Kbd } from '@/ui/kbd';
import { AnswerButton, Meanwhile } from '@/ui/question';
import { useKey } from '@/ui/use-key';
import { FIELD_GRID, FieldRow } from './field-row';
import type { RowToLabel } from './use-labelling';

interface Props {
  row: RowToLabel;
  firstLabels: readonly CellLabel[];
  /** The field to start at, if not the first that looks wrong. */
  openAt?: number;
  onChange: (row: RowToLabel, cells: readonly CellLabel[]) => void;
  onSubmit: (row: RowToLabel, cells: readonly CellLabel[]) => unknown;
  notices: ReactNode;
  /** The buttons that leave this row without saving it. */
  children: ReactNode;
}

export function RowForm({ row: loaded, firstLabels, openAt, onChange, onSubmit, notices, children }: Props) {
  // Newer suggestions must not change what 1, 2 and 3 mean under the curator's fingers.
  const [row] = useState(loaded);
  const [labels, show] = useState(firstLabels);
  function setLabels(changed: readonly CellLabel[]) {
    show(changed);
    onChange(row, changed);
  }
  const [active, setActive] = useState(
    () =>
      openAt ??
      Math.max(
        0,
        row.cells.findIndex(({ doubt, suspicion }) => doubt ?? suspicion),
      ),
  );
  useKey('down, j', () => setActive((position) => Math.min(labels.length - 1, position + 1)));
  useKey('up, k', () => setActive((position) => Math.max(0, position - 1)));

  const suspects = [...row.cells.keys()].filter(
    (position) => row.cells[position].doubt ?? row.cells[position].suspicion,
  );
  useKey('period', () => setActive(suspects.find((position) => position > active) ?? suspects[0] ?? active));
  const offered = row.cells.map(({ proposal }, position) =>
    labels[position].kind === 'right' ? proposal : null,
  );
  const offerCount = offered.filter((value) => value !== null).length;
  const takeOffers = () =>
    setLabels(
      labels.map((label, position) => {
        const value = offered[position];
        return value === null ? label : { kind: 'corrected', value };
      }),
    );

  const errorCount = labels.filter(({ kind }) => kind === 'corrected' || kind === 'wrong').length;
  const isAllRight = labels.every(({ kind }) => kind === 'right');
  const edits = row.cells.map(({ columnId, value }, position) => {
    const label = labels[position];
    return { columnId, value: label.kind === 'corrected' ? label.value : value };
  });
  const alongside = edits.filter((_, position) => labels[position].kind === 'corrected');
  return (
    <section aria-label="Row to label" className="flex min-w-0 flex-1 flex-col">
      <div className="flex items-baseline gap-3 px-4 md:px-6 pt-5 pb-3">
        <h2 className="whitespace-nowrap font-semibold text-xl">Row {figure(row.row + 1)}</h2>
        <p className="text-muted">
          {row.isLabelled
            ? 'Already labelled. Saving replaces that label.'
            : 'Correct what is wrong. Whatever you leave counts as right.'}
        </p>
      </div>
      {loaded.isLabelled && !row.isLabelled && (
        <Meanwhile text="This row has been labelled meanwhile. Skip it to keep that label." />
      )}
      {notices}
      <div className="min-h-0 flex-1 overflow-auto">
        <div className={`${FIELD_GRID} eyebrow sticky top-0 z-10 border-b bg-page py-2`}>
          <span>Column</span>
          <span className="pl-5.5">Value</span>
          {row.similarRows.map((similar) => (
            <span key={similar} className="truncate max-md:hidden">
              Similar: row {figure(similar + 1)}
            </span>
          ))}
          <span className="col-start-6 max-md:hidden">Most common</span>
        </div>
        <ol>
          {row.cells.map((cell, position) => (
            <FieldRow
              // biome-ignore lint/suspicious/noArrayIndexKey: a row's cells never move
              key={position}
              cell={cell}
              similarRows={row.similarRows}
              label={labels[position]}
              isActive={position === active}
              onActivate={() => setActive(position)}
              onLabel={(label) => setLabels(labels.with(position, label))}
              warnings={<EditWarnings row={row.row} {...edits[position]} alongside={alongside} />}
            />
          ))}
        </ol>
      </div>
      <div className="action-bar max-sm:*:grow flex min-h-14 flex-wrap items-center justify-end gap-2 px-4 py-2 md:px-6">
        {children}
        <span className="mr-3 ml-auto flex items-center gap-1 text-muted touch:hidden">
          <Kbd keys="up" />
          <Kbd keys="down" /> to move
        </span>
        {offerCount > 0 && (
          <Button hotkey="a" onClick={takeOffers}>
            Take {counted(offerCount, 'proposal')}
          </Button>
        )}
        <AnswerButton look="primary" hotkey="mod+enter" onAnswer={() => onSubmit(row, labels)}>
          {isAllRight
            ? 'Save as all right'
            : errorCount > 0
              ? `Save with ${counted(errorCount, 'error')}`
              : 'Save'}
        </AnswerButton>
      </div>
    </section>
  );
}
