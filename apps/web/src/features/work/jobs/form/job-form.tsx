import type { JobDefinition } from '@emend/core';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { v4 as uuid } from 'uuid';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { PLACES } from '@/features/work/jobs/words';
import { Button, LinkButton } from '@/ui/button';
import { call } from '@/ui/call';
import { NumberField, TextField } from '@/ui/fields';
import { Page } from '@/ui/page';
import { useAction } from '@/ui/use-action';
import { useForm } from '@/ui/use-form';
import { useSettledQuery } from '@/ui/use-settled-query';
import { AgentPicker, type JobOptions } from './agent-picker';
import { CellsField } from './cells-field';
import { BudgetFields, StrategyField } from './limit-fields';
import { PlanPanel } from './plan-panel';
import { SamplingField } from './sampling-field';

const PLAN_WAIT_MS = 400;
const MAX_NAME_LENGTH = 200;

function usePlanning(definition: JobDefinition) {
  const { id: datasetId } = useDataset();
  const isStaffed = PLACES.some(({ key }) => definition[key].length > 0);
  // One answer holds the plans of both strategies, so choosing between them asks nothing.
  const input = { datasetId, definition: { ...definition, strategy: undefined } };
  return useSettledQuery('planJob', isStaffed ? input : null, PLAN_WAIT_MS);
}

function useStart() {
  const { id: datasetId, href } = useDataset();
  const router = useRouter();
  // The same for every try, so that a lost answer cannot lead to two jobs.
  const [jobId] = useState(() => uuid());
  return useAction({
    mutationFn: (job: { name: string; definition: JobDefinition }) =>
      call('startJob', { datasetId, jobId, ...job }),
    onSuccess: () => router.replace(`${href}/jobs/${jobId}`),
  });
}

function LabelRowsField({ value, onChange }: { value: number; onChange: (rows: number) => void }) {
  return (
    <NumberField
      label="Rows to label"
      hint="Curators label this many rows of each table before a program that learns is asked. Earlier labels count."
      className="[&_input]:w-28"
      min={0}
      placeholder="None"
      value={value || null}
      onChange={(rows) => onChange(Math.max(0, Math.round(rows ?? 0)))}
    />
  );
}

export function JobForm(props: { options: JobOptions; name: string; definition: JobDefinition }) {
  const { options } = props;
  const { href, tables } = useDataset();
  const tablesOf = ({ cells }: JobDefinition) =>
    tables.filter(({ id }) => cells.some(({ tableId }) => tableId === id));
  const nameFor = (job: JobDefinition) =>
    `Clean ${tablesOf(job)
      .map(({ name }) => name)
      .join(', ')}`.slice(0, MAX_NAME_LENGTH);
  const start = useStart();
  const form = useForm({ name: props.name, ...props.definition }, ({ name, ...definition }) =>
    start.mutateAsync({ name: name.trim() || nameFor(definition), definition }),
  );
  const { name: _, ...definition } = form.values;
  const { detectors, repairers } = definition;
  const planning = usePlanning(definition);
  const canStart = planning.isCurrent && planning.data && !start.isPending && !start.isSuccess;
  const learns = [...detectors, ...repairers].some(
    (agent) => agent.kind === 'program' && options.programs.find(({ id }) => id === agent.id)?.learns,
  );
  return (
    <>
      <Page title="New job">
        <div className="-mt-3 flex flex-col gap-6">
          <TextField
            label="Name"
            maxLength={MAX_NAME_LENGTH}
            placeholder={nameFor(definition)}
            {...form.field('name')}
          />
          <CellsField {...form.field('cells')} />
          <div className="flex flex-col gap-2">
            {PLACES.map((place) => (
              <AgentPicker key={place.key} {...{ place, options }} {...form.field(place.key)} />
            ))}
          </div>
          {(definition.validators.length > 0 || definition.sampling) && (
            <SamplingField {...form.field('sampling')} />
          )}
          {learns && <LabelRowsField {...form.field('labelRows')} />}
          <BudgetFields {...form.field('budget')} />
          <StrategyField
            plans={planning.isCurrent ? planning.data?.plans : undefined}
            {...form.field('strategy')}
          />
        </div>
      </Page>
      <PlanPanel {...{ definition, planning }}>
        <LinkButton href={`${href}/jobs`}>Cancel</LinkButton>
        <Button look="primary" hotkey="mod+enter" disabled={!canStart} onClick={form.submit}>
          Start job
        </Button>
      </PlanPanel>
    </>
  );
}
