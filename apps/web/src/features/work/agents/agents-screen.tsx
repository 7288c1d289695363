'use client';

import { useQuery } from '@tanstack/react-query';
import { Cpu, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { Button, LinkButton } from '@/ui/button';
import { query } from '@/ui/call';
import { Page, Section } from '@/ui/page';
import { Empty, Pending } from '@/ui/states';
import type { Agent } from './agent';
import { AgentTable } from './agent-table';
import { Commands } from './commands';
import { RegisterDialog } from './key-dialogs';

const POLL_MS = 3000;

const WHAT_AN_AGENT_IS =
  'Your own programs, in any language, can find and repair errors for a job. They are scored like anyone.';

function AgentList({ agents, actions }: { agents: readonly Agent[]; actions: ReactNode }) {
  const { href } = useDataset();
  return (
    <Page title="Outside agents" text={WHAT_AN_AGENT_IS} actions={actions}>
      <AgentTable agents={agents} />
      <Section
        title="Try one"
        text="Start a program with the agent’s key, then name the agent in a job. The example removes stray spaces."
        actions={<LinkButton href={`${href}/jobs/new`}>New job</LinkButton>}
      >
        <Commands />
        <p className="text-muted">
          To write your own, see <code className="font-mono text-xs">docs/outside-agents.md</code>.
        </p>
      </Section>
    </Page>
  );
}

export function AgentsScreen() {
  const { id: datasetId } = useDataset();
  const agents = useQuery({ ...query('listAgents', { datasetId }), refetchInterval: POLL_MS });
  const [isRegistering, setIsRegistering] = useState(false);
  if (!agents.data) return <Pending of={agents} />;
  const register = (
    <Button look="primary" onClick={() => setIsRegistering(true)}>
      <Plus />
      Register an agent
    </Button>
  );
  return (
    <>
      {agents.data.length > 0 ? (
        <AgentList agents={agents.data} actions={register} />
      ) : (
        <Empty icon={<Cpu />} title="No outside agents yet" text={WHAT_AN_AGENT_IS}>
          {register}
        </Empty>
      )}
      {isRegistering && <RegisterDialog onClose={() => setIsRegistering(false)} />}
    </>
  );
}
