import { type ReactNode, useState } from 'react';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Checkbox, NumberField, TextField, toggled } from '@/ui/fields';
import { DialogForm, FormDialog } from '@/ui/form-dialog';
import { Snippet } from '@/ui/snippet';
import { Notice } from '@/ui/states';
import { useChange } from '@/ui/use-change';
import type { Agent } from './agent';
import { Commands } from './commands';

/** Asks what it needs to, and then shows the key in the same dialog, which keeps the focus. */
function KeyDialog(props: {
  title: string;
  name: string;
  action: string;
  disabled?: boolean;
  request: { data?: { key: string } };
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}) {
  const { title, name, request, ...form } = props;
  return (
    <Dialog open title={request.data ? `Copy the key of ${name}` : title} onClose={form.onClose}>
      {request.data ? (
        <div className="flex flex-col gap-4">
          <Notice tone="warn">
            It is not shown again. Whoever has it can read the cells of this agent’s jobs.
          </Notice>
          <Snippet autoFocus label="Key" text={request.data.key} />
          <Commands agentKey={request.data.key} />
          <Button look="primary" className="self-end" onClick={form.onClose}>
            Done
          </Button>
        </div>
      ) : (
        <DialogForm {...form} />
      )}
    </Dialog>
  );
}

const WORKS = [
  { work: 'detect', label: 'Finds errors', hint: 'It is shown a job’s cells, and flags the wrong ones.' },
  { work: 'repair', label: 'Repairs them', hint: 'It is shown the suspect cells, and proposes values.' },
] as const;

export function RegisterDialog({ onClose }: { onClose: () => void }) {
  const { id: datasetId } = useDataset();
  const [name, setName] = useState('');
  const [does, setDoes] = useState<Agent['does']>(['detect', 'repair']);
  const [minutes, setMinutes] = useState<number | null>(10);
  const register = useChange('registerAgent');
  return (
    <KeyDialog
      title="Register an agent"
      name={name}
      action="Make the key"
      disabled={does.length === 0}
      request={register}
      onSubmit={() => register.mutateAsync({ datasetId, name, does, timeoutMinutes: minutes ?? 0 })}
      onClose={onClose}
    >
      <TextField
        label="Name"
        hint="As it will stand beside its work."
        required
        autoFocus
        maxLength={200}
        value={name}
        onChange={setName}
      />
      <fieldset className="flex flex-col gap-2">
        <legend className="mb-1 font-medium">What it does</legend>
        {WORKS.map(({ work, ...words }) => (
          <Checkbox
            key={work}
            {...words}
            checked={does.includes(work)}
            onChange={(isIn) => setDoes(toggled(does, work, isIn))}
          />
        ))}
      </fieldset>
      <NumberField
        label="Timeout in minutes"
        hint="A job waits this long for it to come for a task, and as long again for its answer."
        className="[&_input]:w-28"
        required
        min={1}
        value={minutes}
        onChange={setMinutes}
      />
    </KeyDialog>
  );
}

interface Props {
  agent: Agent;
  onClose: () => void;
}

export function ReplaceDialog({ agent, onClose }: Props) {
  const { id: datasetId } = useDataset();
  const replace = useChange('replaceAgentKey');
  const isRevoked = agent.state === 'revoked';
  return (
    <KeyDialog
      title={isRevoked ? `Give ${agent.name} a new key?` : `Replace the key of ${agent.name}?`}
      name={agent.name}
      action="Make the key"
      request={replace}
      onSubmit={() => replace.mutateAsync({ datasetId, agentId: agent.id })}
      onClose={onClose}
    >
      <p className="text-muted">
        {isRevoked
          ? 'Jobs can then name it again, and its record carries on.'
          : 'The old key stops working at once. The agent keeps its tasks and its record.'}
      </p>
    </KeyDialog>
  );
}

export function RevokeDialog({ agent, onClose }: Props) {
  const { id: datasetId } = useDataset();
  const revoke = useChange('revokeAgentKey', onClose);
  return (
    <FormDialog
      title={`Revoke the key of ${agent.name}?`}
      action="Revoke"
      isDangerous
      onSubmit={() => revoke.mutateAsync({ datasetId, agentId: agent.id })}
      onClose={onClose}
    >
      <p className="text-muted">
        It is shut out at once, and its jobs go on without it. All that it did stays in the history, and you
        can give it a new key.
      </p>
    </FormDialog>
  );
}
