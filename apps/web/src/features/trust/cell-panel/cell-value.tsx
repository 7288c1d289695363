import { useState } from 'react';
import { EditWarnings } from '@/features/cleaning/rules/edit-warnings';
import { ValueEditor } from '@/features/tables/cell/value-editor';
import { useBulkFix } from '@/features/tables/fix-menu/fix-menu';
import { useTableState } from '@/features/tables/table/table-context';
import { useWrite } from '@/features/tables/table/use-write';
import { ReportButton } from '@/features/work/reports/report-button';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { CellText } from '@/ui/cell/cell-text';
import { Scroller } from '@/ui/scroller';

interface Props {
  cell: Output<'getCell'>;
  /** Called when editing ends, for the screen to take the keyboard back. */
  onLeave?: () => void;
}

/** The current value, to edit, confirm or report. */
export function CellValue({ cell, onLeave }: Props) {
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
      <div className="flex flex-wrap gap-2 empty:hidden">
        {canRepair && (
          <Button small hotkey="e, enter, f2" onClick={edit}>
            Edit
          </Button>
        )}
        {canRepair && status !== 'confirmed' && status !== 'repaired' && (
          <Button
            small
            hotkey="c"
            disabled={isPending}
            onClick={() => write({ columnId, row, value, basedOn: version })}
          >
            Confirm
          </Button>
        )}
        {can.includes('report') && <ReportButton cell={cell} onLeave={onLeave} />}
        {openFix && (
          <Button
            small
            hotkey="shift+e"
            onClick={() => openFix({ kind: 'identical', columnId, from: value, to: value })}
          >
            Change all identical…
          </Button>
        )}
      </div>
    </>
  );
}
