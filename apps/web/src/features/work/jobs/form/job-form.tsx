import type { JobDefinition } from '@emend/core';
import { useMutation } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { v4 as uuid } from 'uuid';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { PLACES } from '@/features/work/jobs/words';
import { Button, LinkButton } from '@/ui/button';
import { call } from '@/ui/call';
import { NumberField, TextField } from '@/ui/fields';
import { Page } from '@/ui/page';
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

function useStart(name: string, definition: JobDefinition) {
  const { id: datasetId, href } = useDataset();
  const router = useRouter();
  // The same for every try, so that a lost answer cannot lead to two jobs.
  const [jobId] = useState(() => uuid());
  return useMutation({
    mutationFn: () => call('startJob', { datasetId, jobId, name, definition }),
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
  const [name, setName] = useState(props.name);
  const [definition, setDefinition] = useState(props.definition);
  const change = (changes: Partial<JobDefinition>) => setDefinition({ ...definition, ...changes });
  const { cells, detectors, repairers, budget, strategy, labelRows } = definition;

  const chosenTables = tables.filter(({ id }) => cells.some(({ tableId }) => tableId === id));
  const defaultName = `Clean ${chosenTables.map(({ name }) => name).join(', ')}`.slice(0, MAX_NAME_LENGTH);
  const planning = usePlanning(definition);
  const start = useStart(name.trim() || defaultName, definition);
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
            placeholder={defaultName}
            value={name}
            onChange={setName}
          />
          <CellsField value={cells} onChange={(cells) => change({ cells })} />
          <div className="flex flex-col gap-2">
            {PLACES.map((place) => (
              <AgentPicker
                key={place.key}
                {...{ place, options }}
                value={definition[place.key]}
                onChange={(agents) => change({ [place.key]: agents })}
              />
            ))}
          </div>
          {(definition.validators.length > 0 || definition.sampling) && (
            <SamplingField value={definition.sampling} onChange={(sampling) => change({ sampling })} />
          )}
          {learns && <LabelRowsField value={labelRows} onChange={(labelRows) => change({ labelRows })} />}
          <BudgetFields value={budget} onChange={(budget) => change({ budget })} />
          <StrategyField
            plans={planning.isCurrent ? planning.data?.plans : undefined}
            value={strategy}
            onChange={(strategy) => change({ strategy })}
          />
        </div>
      </Page>
      <PlanPanel {...{ definition, planning }}>
        <LinkButton href={`${href}/jobs`}>Cancel</LinkButton>
        <Button look="primary" hotkey="mod+enter" disabled={!canStart} onClick={() => start.mutate()}>
          Start job
        </Button>
      </PlanPanel>
    </>
  );
}
