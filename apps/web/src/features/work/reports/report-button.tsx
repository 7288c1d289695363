import { Flag } from 'lucide-react';
import { useState } from 'react';
import { useWrite } from '@/features/tables/table/use-write';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { TextField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { MAX_NOTE_LENGTH } from '@/ui/note-dialog';
import { useForm } from '@/ui/use-form';

type Cell = Output<'getCell'>;

function ReportDialog({ cell: shown, onClose }: { cell: Cell; onClose: () => void }) {
  // The report is about the value that was on screen when it was begun.
  const [{ columnId, row, columnTitle, version }] = useState(shown);
  const [wasRefused, setWasRefused] = useState(false);
  const { write } = useWrite('reportCell');
  const form = useForm({ note: '', suggestion: '' }, async ({ note, suggestion }) => {
    // After a refusal they have been told of any newer value, and may report that.
    const basedOn = wasRefused ? shown.version : version;
    if (await write({ columnId, row, note, suggestion: suggestion || undefined, basedOn })) onClose();
    else setWasRefused(true);
  });
  return (
    <FormDialog title={`Report ${columnTitle} in row ${row + 1}`} action="Report" {...{ form, onClose }}>
      <TextField
        label="What is wrong?"
        hint="Optional. Your inbox will show what comes of it."
        autoFocus
        autoComplete="off"
        maxLength={MAX_NOTE_LENGTH}
        {...form.field('note')}
      />
      <TextField
        label="What should it say?"
        hint="If you know."
        autoComplete="off"
        {...form.field('suggestion')}
      />
    </FormDialog>
  );
}

export function ReportButton({
  cell,
  hotkey,
  onLeave,
}: {
  cell: Cell;
  hotkey: string;
  onLeave?: () => void;
}) {
  const [isOpen, setIsOpen] = useState(false);
  const close = () => {
    setIsOpen(false);
    onLeave?.();
  };
  return (
    <>
      <Button
        small
        hotkey={cell.hasReported ? undefined : hotkey}
        disabled={cell.hasReported}
        onClick={() => setIsOpen(true)}
      >
        <Flag />
        {cell.hasReported ? 'Reported' : 'Report'}
      </Button>
      {isOpen && <ReportDialog cell={cell} onClose={close} />}
    </>
  );
}
