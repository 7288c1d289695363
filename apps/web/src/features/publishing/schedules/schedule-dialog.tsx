import { KINDS } from '@emend/connectors/schema';
import { useTableState } from '@/features/tables/table/table-context';
import { AS_TYPED, Checkbox, NumberField, optionsOf, SelectField, TextField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { useChange } from '@/ui/use-change';
import { useForm } from '@/ui/use-form';
import { type Plan, type Settings, WEEKDAYS } from './words';

const EVERY = optionsOf({ hour: 'Every hour', day: 'Every day', week: 'Every week', month: 'Every month' });
const DAYS = [
  ...Array.from({ length: 28 }, (_, index) => ({ value: index + 1, label: `${index + 1}` })),
  { value: 'last' as const, label: 'The last' },
];
const MINUTES = Array.from({ length: 60 }, (_, minute) => `:${`${minute}`.padStart(2, '0')}`);
const SOURCE = 'source';

function valuesOf(settings?: Settings) {
  const { publish, jobId, ...rest } = settings ?? {};
  const to = publish?.sendTo;
  return {
    every: 'day' as Settings['every'],
    time: '06:00',
    weekday: 1,
    day: 1 as Settings['day'],
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    maxRemovedPercent: 20 as number | null,
    maxChangedPercent: 20 as number | null,
    ...rest,
    jobId: jobId ?? '',
    publishes: Boolean(publish),
    needsNoTasks: publish?.needsNoTasks ?? true,
    needsNoBrokenRule: publish?.needsNoBrokenRule ?? true,
    /** A connection's id, the source, or none. */
    sendTo: !to ? '' : to.kind === 'source' ? SOURCE : to.connectionId,
    target: to?.kind === 'table' ? to.table : to?.kind === 'file' ? to.file : '',
    schema: (to?.kind === 'table' && to.schema) || '',
  };
}

export function ScheduleDialog({ plan, onClose }: { plan: Plan; onClose: () => void }) {
  const { id: tableId } = useTableState();
  const { jobs, connections, sourceId, schedule } = plan;
  const save = useChange('saveSchedule', onClose);
  const holds = (id: string | null) => {
    const kind = connections.find((one) => one.id === id)?.kind;
    return kind && KINDS[kind].holds;
  };
  function destinationOf({ sendTo: connectionId, target, schema }: ReturnType<typeof valuesOf>) {
    if (connectionId === SOURCE) return { kind: 'source' as const };
    if (!holds(connectionId)) return null;
    return holds(connectionId) === 'files'
      ? { kind: 'file' as const, connectionId, file: target }
      : { kind: 'table' as const, connectionId, table: target, schema: schema || undefined };
  }
  const form = useForm(valuesOf(schedule?.settings), (values) => {
    const { needsNoTasks, needsNoBrokenRule } = values;
    return save.mutateAsync({
      ...values,
      tableId,
      maxRemovedPercent: values.maxRemovedPercent ?? 0,
      maxChangedPercent: values.maxChangedPercent ?? 0,
      jobId: values.jobId || null,
      publish: values.publishes ? { needsNoTasks, needsNoBrokenRule, sendTo: destinationOf(values) } : null,
    });
  });
  const { every, time, timeZone, publishes, sendTo } = form.values;
  const zones = [...new Set([timeZone, 'UTC', ...Intl.supportedValuesOf('timeZone')])].sort();
  const percent = { required: true, min: 0, max: 100 };
  return (
    <FormDialog
      wide
      title={schedule ? 'Change the schedule' : 'Make a schedule'}
      action="Save"
      {...{ form, onClose }}
    >
      <div className="grid gap-4 sm:auto-cols-fr sm:grid-flow-col">
        <SelectField label="Repeat" autoFocus options={EVERY} {...form.field('every')} />
        {every === 'week' && (
          <SelectField
            label="Day"
            options={WEEKDAYS.map((label, index) => ({ value: index + 1, label }))}
            {...form.field('weekday')}
          />
        )}
        {every === 'month' && (
          <SelectField<Settings['day']> label="Day" options={DAYS} {...form.field('day')} />
        )}
        {every === 'hour' ? (
          <SelectField
            label="Minute"
            options={MINUTES.map((label) => ({ value: time.slice(0, 2) + label, label }))}
            {...form.field('time')}
          />
        ) : (
          <TextField label="Time" type="time" required {...form.field('time')} />
        )}
        <SelectField
          label="Time zone"
          options={zones.map((value) => ({ value, label: value }))}
          {...form.field('timeZone')}
        />
      </div>
      <div className="grid gap-4 sm:grid-cols-2">
        <NumberField
          label="Hold if more rows go than (%)"
          {...percent}
          {...form.field('maxRemovedPercent')}
        />
        <NumberField
          label="Hold if more cells change than (%)"
          {...percent}
          {...form.field('maxChangedPercent')}
        />
      </div>
      <SelectField
        label="Job for what is new"
        hint="It runs again after each load, and asks about nothing that has been settled."
        options={[{ value: '', label: 'None' }, ...jobs.map(({ id, name }) => ({ value: id, label: name }))]}
        {...form.field('jobId')}
      />
      <Checkbox label="Publish a release of each load" {...form.box('publishes')} />
      {publishes && (
        <div className="flex flex-col gap-3 border-l pl-4">
          <Checkbox label="Wait until no task is open" {...form.box('needsNoTasks')} />
          <Checkbox label="Wait until no rule is broken" {...form.box('needsNoBrokenRule')} />
          <SelectField
            label="Then send it"
            hint={
              sendTo === SOURCE &&
              'Repairs are written unseen. Cells that the source has changed are left alone.'
            }
            options={[
              { value: '', label: 'Nowhere' },
              ...(holds(sourceId) === 'tables'
                ? [{ value: SOURCE, label: 'Back to the source, by key' }]
                : []),
              ...connections.map(({ id, name }) => ({
                value: id,
                label: `To a new ${holds(id) === 'files' ? 'file' : 'table'} in ${name}`,
              })),
            ]}
            {...form.field('sendTo')}
          />
          {holds(sendTo) && (
            <div className="grid gap-4 sm:auto-cols-fr sm:grid-flow-col">
              {holds(sendTo) === 'tables' && (
                <TextField
                  label="Schema"
                  hint="Blank for the default."
                  {...AS_TYPED}
                  {...form.field('schema')}
                />
              )}
              <TextField
                label="Name"
                hint={`The load’s version is added, as in clean_v12${holds(sendTo) === 'files' ? '.csv' : ''}.`}
                required
                {...AS_TYPED}
                {...form.field('target')}
              />
            </div>
          )}
        </div>
      )}
    </FormDialog>
  );
}
