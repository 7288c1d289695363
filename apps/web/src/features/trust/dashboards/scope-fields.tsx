import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { query } from '@/ui/call';
import { SelectField, TextField } from '@/ui/fields';
import { useScopeParams } from './use-scope';

const CUSTOM = 'custom';

/** The first of the last so many days, as a date field writes it. */
function firstOfLast(days: number): string {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - days + 1))
    .toISOString()
    .slice(0, 10);
}

export function ScopeFields() {
  const { id: datasetId } = useDataset();
  const jobs = useQuery(query('listJobs', { datasetId })).data ?? [];
  const [{ job, from, to }, setParams] = useScopeParams();
  const [wantsDates, setWantsDates] = useState(false);
  const periods = [
    { value: '', label: 'All time' },
    { value: firstOfLast(1), label: 'Today' },
    ...[7, 30, 90].map((days) => ({ value: firstOfLast(days), label: `Last ${days} days` })),
    { value: CUSTOM, label: 'Between dates' },
  ];
  const isCustom = wantsDates || to !== null || !periods.some(({ value }) => value === (from ?? ''));
  const dateField = (name: 'from' | 'to', label: string, day: string | null) => (
    <TextField
      {...{ label, hideLabel: true, type: 'date', max: '9999-12-31' }}
      value={day ?? ''}
      onChange={(value) => setParams({ [name]: value || null })}
    />
  );
  return (
    <div className="grid grid-cols-2 gap-2 max-sm:w-full sm:w-90">
      <SelectField
        {...{ label: 'Job', hideLabel: true }}
        value={job ?? ''}
        options={[
          { value: '', label: 'All jobs' },
          ...jobs.map(({ id, name }) => ({ value: id, label: name })),
        ]}
        onChange={(value) => setParams({ job: value || null })}
      />
      <SelectField
        {...{ label: 'Period', hideLabel: true }}
        value={isCustom ? CUSTOM : (from ?? '')}
        options={periods}
        onChange={(value) => {
          setWantsDates(value === CUSTOM);
          if (value !== CUSTOM) void setParams({ from: value || null, to: null });
        }}
      />
      {isCustom && dateField('from', 'First day', from)}
      {isCustom && dateField('to', 'Last day', to)}
    </div>
  );
}
