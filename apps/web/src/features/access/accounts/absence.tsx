import { useState } from 'react';
import { Badge } from '@/ui/badge';
import { Checkbox, TextField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { useChange } from '@/ui/use-change';

const shortDay = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'short' });

export const AwayBadge = ({ until }: { until: string | null }) =>
  until && <Badge tone="warn">Away until {shortDay.format(new Date(until))}</Badge>;

/** The day in this browser's time zone, as a date field holds it. */
const dayOf = (at: Date) =>
  new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

function tomorrow() {
  const at = new Date();
  at.setDate(at.getDate() + 1);
  return dayOf(at);
}

export function AbsenceDialog(props: {
  person: { id: string; name: string; awayUntil: string | null };
  onClose: () => void;
}) {
  const { person, onClose } = props;
  const [isAway, setIsAway] = useState(true);
  const [backOn, setBackOn] = useState(person.awayUntil ? dayOf(new Date(person.awayUntil)) : tomorrow());
  const save = useChange('setAbsence', onClose);
  return (
    <FormDialog
      title={`Absence of ${person.name}`}
      action="Save"
      onSubmit={() =>
        save.mutateAsync({
          userId: person.id,
          awayUntil: isAway ? new Date(`${backOn}T00:00`).toISOString() : null,
        })
      }
      onClose={onClose}
    >
      <p className="text-muted">Someone who is away is given no tasks, and can still sign in.</p>
      <TextField
        label="Back on"
        type="date"
        className="w-44"
        required
        autoFocus
        min={tomorrow()}
        max="9999-12-30"
        disabled={!isAway}
        value={backOn}
        onChange={setBackOn}
      />
      {person.awayUntil && (
        <Checkbox label="Back already" checked={!isAway} onChange={(isBack) => setIsAway(!isBack)} />
      )}
    </FormDialog>
  );
}
