import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { Button } from '@/ui/button';
import { Checklist, NumberField, TextField } from '@/ui/fields';
import { ConfirmDialog, FormDialog } from '@/ui/form-dialog';
import { Snippet } from '@/ui/snippet';
import { Notice } from '@/ui/states';
import { useChange } from '@/ui/use-change';
import { useForm } from '@/ui/use-form';
import type { Agent } from './agent';
import { Commands } from './commands';

const newKey = (name: string, made: { key: string } | undefined, onClose: () => void) =>
  made && {
    title: `Copy the key of ${name}`,
    content: (
      <>
        <Notice tone="warn">
          It is not shown again. Whoever has it can read the cells of this agent’s jobs.
        </Notice>
        <Snippet autoFocus label="Key" text={made.key} />
        <Commands agentKey={made.key} />
        <Button look="primary" className="self-end" onClick={onClose}>
          Done
        </Button>
      </>
    ),
  };

const WORKS = [
  { value: 'detect', label: 'Finds errors', hint: 'It is shown a job’s cells, and flags the wrong ones.' },
  { value: 'repair', label: 'Repairs them', hint: 'It is shown the suspect cells, and proposes values.' },
] as const;

export function RegisterDialog({ onClose }: { onClose: () => void }) {
  const { id: datasetId } = useDataset();
  const register = useChange('registerAgent');
  const form = useForm(
    { name: '', does: ['detect', 'repair'] as Agent['does'], timeoutMinutes: 10 as number | null },
    (values) => register.mutateAsync({ datasetId, ...values, timeoutMinutes: values.timeoutMinutes ?? 0 }),
  );
  const { name, does } = form.values;
  return (
    <FormDialog
      title="Register an agent"
      action="Make the key"
      disabled={does.length === 0}
      secret={newKey(name, register.data, onClose)}
      {...{ form, onClose }}
    >
      <TextField
        label="Name"
        hint="As it will stand beside its work."
        required
        autoFocus
        maxLength={200}
        {...form.field('name')}
      />
      <Checklist legend="What it does" options={WORKS} {...form.field('does')} />
      <NumberField
        label="Timeout in minutes"
        hint="A job waits this long for it to come for a task, and as long again for its answer."
        className="[&_input]:w-28"
        required
        min={1}
        {...form.field('timeoutMinutes')}
      />
    </FormDialog>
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
    <ConfirmDialog
      title={isRevoked ? `Give ${agent.name} a new key?` : `Replace the key of ${agent.name}?`}
      action="Make the key"
      secret={newKey(agent.name, replace.data, onClose)}
      onSubmit={() => replace.mutateAsync({ datasetId, agentId: agent.id })}
      onClose={onClose}
    >
      <p className="text-muted">
        {isRevoked
          ? 'Jobs can then name it again, and its record carries on.'
          : 'The old key stops working at once. The agent keeps its tasks and its record.'}
      </p>
    </ConfirmDialog>
  );
}

export function RevokeDialog({ agent, onClose }: Props) {
  const { id: datasetId } = useDataset();
  const revoke = useChange('revokeAgentKey', onClose);
  return (
    <ConfirmDialog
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
    </ConfirmDialog>
  );
}
