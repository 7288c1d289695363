'use client';

import type { JobDefinition } from '@emend/core';
import { LABEL_GOAL } from '@emend/core/methods';
import { useQuery } from '@tanstack/react-query';
import { useSearchParams } from 'next/navigation';
import { useQueryState } from 'nuqs';
import { jobForRule } from '@/features/cleaning/rules/job-for-rule';
import { type Dataset, useDataset } from '@/features/tables/datasets/dataset-shell';
import { viewFromParams } from '@/features/tables/explore/view-params';
import { wholeTable } from '@/features/tables/selection/selection-picker';
import { query } from '@/ui/call';
import { Failure, Pending } from '@/ui/states';
import { JobForm } from './job-form';
import { DEFAULT_VERDICTS } from './sampling-field';

const blankDefinition = ({ tables }: Dataset): JobDefinition => ({
  cells: [wholeTable(tables[0])],
  detectors: [],
  repairers: [],
  validators: [],
  budget: {},
  strategy: 'quality',
  labelRows: LABEL_GOAL,
});

const AUDIT: Partial<JobDefinition> = {
  validators: [{ kind: 'anyone' }],
  sampling: { strategy: 'audit', verdicts: DEFAULT_VERDICTS },
};

export function NewJobScreen() {
  const dataset = useDataset();
  const [copiedId] = useQueryState('copy');
  const options = useQuery(query('getJobOptions', { datasetId: dataset.id }));
  const copied = useQuery({ ...query('getJob', { jobId: copiedId ?? '' }), enabled: copiedId !== null });
  const [check] = useQueryState('check');
  const [ruleId] = useQueryState('rule');
  const rule = useQuery({ ...query('getRule', { ruleId: ruleId ?? '' }), enabled: ruleId !== null });
  const params = useSearchParams();
  const viewed = dataset.tables.find(({ id }) => id === params.get('table'));
  const { view, problem } = viewFromParams(params);
  if (params.has('table') && (problem || !viewed))
    return <Failure message={problem ?? 'This dataset has no such table.'} />;
  if (ruleId !== null && !rule.data) return <Pending of={rule} />;
  if (!options.data) return <Pending of={options} />;
  if (copiedId !== null && !copied.data) return <Pending of={copied} />;
  const original = copied.data?.datasetId === dataset.id && !copied.data.isStanding ? copied.data : null;
  return (
    <JobForm
      key={copiedId}
      options={options.data}
      name={original ? `Copy of ${original.name}` : ''}
      definition={
        original?.definition ?? {
          ...blankDefinition(dataset),
          ...(viewed && { cells: [{ ...wholeTable(viewed), view }] }),
          ...(check === 'audit' && AUDIT),
          ...(rule.data && jobForRule(rule.data)),
        }
      }
    />
  );
}
