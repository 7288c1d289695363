import { counted } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import { toast } from 'sonner';
import { query } from '@/ui/call';
import { SelectField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { Notice, Pending } from '@/ui/states';
import { useChange } from '@/ui/use-change';
import { useForm } from '@/ui/use-form';
import type { Job } from './job';

/** One task, or all the open ones of a kind that a person has, or that nobody has. */
export interface Reassignment {
  readonly title: string;
  readonly kind: 'repair' | 'validate';
  readonly assigneeId: string | null;
  readonly taskId?: number;
}

export function ReassignDialog(props: Reassignment & { job: Job; onClose: () => void }) {
  const { job, title, kind, assigneeId, taskId, onClose } = props;
  const options = useQuery(query('getJobOptions', { datasetId: job.datasetId }));
  const people = options.data?.people.filter(({ id, does }) => id !== assigneeId && does.includes(kind));
  const reassign = useChange('reassignTasks');
  const which = taskId === undefined ? { assigneeId, kind } : { taskIds: [taskId] };
  const chosen = (userId: string) => people?.find(({ id }) => id === userId) ?? people?.[0];
  const form = useForm({ userId: '' }, async ({ userId }) => {
    const person = chosen(userId);
    if (!person) return;
    const { movedCount, keptCount } = await reassign.mutateAsync({ jobId: job.id, which, userId: person.id });
    const description =
      keptCount > 0 && `${counted(keptCount, 'task')} stayed, being their own work or hidden from them.`;
    toast.success(`Gave ${counted(movedCount, 'task')} to ${person.name}`, { description });
    onClose();
  });
  const person = chosen(form.values.userId);
  return (
    <FormDialog
      {...{ title, onClose }}
      action={assigneeId ? 'Reassign' : 'Assign'}
      disabled={!person}
      form={form}
    >
      {!people && <Pending of={options} />}
      {people?.length === 0 && (
        <Notice tone="info">Nobody else may {kind} in this dataset. Give someone the role under Team.</Notice>
      )}
      {people && person && (
        <SelectField
          autoFocus
          label="Give to"
          hint="Your choice overrides declared knowledge, capacity and the budget. Nobody validates their own work."
          options={people.map(({ id, name, isAway }) => ({
            value: id,
            label: isAway ? `${name} (away)` : name,
          }))}
          {...form.field('userId')}
          value={person.id}
        />
      )}
    </FormDialog>
  );
}
