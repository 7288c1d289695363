import { Badge } from '@/ui/badge';
import { Checkbox, TextField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { useChange } from '@/ui/use-change';
import { useForm } from '@/ui/use-form';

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
  const save = useChange('setAbsence', onClose);
  const form = useForm(
    { isBack: false, backOn: person.awayUntil ? dayOf(new Date(person.awayUntil)) : tomorrow() },
    ({ isBack, backOn }) =>
      save.mutateAsync({
        userId: person.id,
        awayUntil: isBack ? null : new Date(`${backOn}T00:00`).toISOString(),
      }),
  );
  return (
    <FormDialog title={`Absence of ${person.name}`} action="Save" form={form} onClose={onClose}>
      <p className="text-muted">Someone who is away is given no tasks, and can still sign in.</p>
      <TextField
        label="Back on"
        type="date"
        className="w-44"
        required
        autoFocus
        min={tomorrow()}
        max="9999-12-30"
        disabled={form.values.isBack}
        {...form.field('backOn')}
      />
      {person.awayUntil && <Checkbox label="Back already" {...form.box('isBack')} />}
    </FormDialog>
  );
}
