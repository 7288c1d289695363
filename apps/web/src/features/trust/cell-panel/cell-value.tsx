import { useState } from 'react';
import { EditWarnings } from '@/features/cleaning/rules/edit-warnings';
import type { CellPanelProps } from '@/features/tables/cell/panel-slot';
import { ValueEditor } from '@/features/tables/cell/value-editor';
import { useBulkFix } from '@/features/tables/fix-menu/fix-menu';
import { useTableState } from '@/features/tables/table/table-context';
import { useWrite } from '@/features/tables/table/use-write';
import { ReportButton } from '@/features/work/reports/report-button';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { CellText } from '@/ui/cell/cell-text';
import { AnswerButton } from '@/ui/question';
import { Scroller } from '@/ui/scroller';

interface Props extends Pick<CellPanelProps, 'onLeave' | 'grid'> {
  cell: Output<'getCell'>;
}

const KEYS = { edit: 'e, enter, f2', keep: 'c', report: 'r', identical: 'shift+e' };
/** There, a letter would be typed into the cell. */
export const GRID_KEYS = { edit: 'f2', keep: 'alt+k', report: 'alt+r', identical: 'alt+m' };

/** The current value, to edit, keep or report. `onLeave` is for the screen to take the keyboard back. */
export function CellValue({ cell, onLeave, grid }: Props) {
  const keys = grid ? GRID_KEYS : KEYS;
  const { columnId, row, value, version, status } = cell;
  // An edit is based on the version at which it began, so that it cannot overwrite what came after.
  const [draft, setDraft] = useState<{ value: string; basedOn: number | null }>();
  const { write, isPending } = useWrite('setCell');
  const { can } = useTableState();
  const openFix = useBulkFix();
  const canRepair = can.includes('repair');
  const edit = () => setDraft({ value, basedOn: version });
  const leave = () => {
    setDraft(undefined);
    onLeave?.();
  };
  const save = async () => {
    if (!draft || isPending) return;
    if (draft.value === value) return leave();
    if (await write({ columnId, row, value: draft.value, basedOn: draft.basedOn ?? version })) return leave();
    // They have now been shown the other value, and may save over it.
    setDraft({ ...draft, basedOn: null });
  };

  if (draft) {
    return (
      <>
        <ValueEditor
          label="New value"
          value={draft.value}
          onChange={(typed) => setDraft({ ...draft, value: typed })}
          onDone={save}
          onCancel={leave}
        />
        <div className="flex gap-2">
          <Button small look="primary" hotkey="mod+enter" disabled={isPending} onClick={save}>
            Save
          </Button>
          <Button small hotkey="escape" onClick={leave}>
            Cancel
          </Button>
        </div>
        <EditWarnings {...{ columnId, row }} value={draft.value} />
      </>
    );
  }
  return (
    <>
      <Scroller
        data-testid="cell-value"
        className="wrap-anywhere max-h-48 rounded-md border bg-page px-2.5 py-1"
      >
        <CellText value={value} />
      </Scroller>
      {grid?.typed !== undefined && <EditWarnings {...{ columnId, row }} value={grid.typed} />}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {canRepair && (
          <Button small hotkey={keys.edit} onClick={grid?.onEdit ?? edit}>
            Edit
          </Button>
        )}
        {canRepair && status !== 'confirmed' && status !== 'repaired' && (
          <AnswerButton
            small
            hotkey={keys.keep}
            onAnswer={() => write({ columnId, row, value, basedOn: version })}
          >
            Keep as it is
          </AnswerButton>
        )}
        {can.includes('report') && <ReportButton cell={cell} hotkey={keys.report} onLeave={onLeave} />}
        {openFix && (
          <Button
            small
            hotkey={keys.identical}
            title="Change all identical cells"
            onClick={() => openFix({ kind: 'identical', columnId, from: value, to: value })}
          >
            Change all…
          </Button>
        )}
      </div>
    </>
  );
}
