import { counted } from '@emend/text/words';
import { Ban, Check, CircleAlert, CircleDashed, Clock, Ellipsis, Play } from 'lucide-react';
import { useState } from 'react';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { duration } from '@/features/work/jobs/words';
import { Badge } from '@/ui/badge';
import { Link } from '@/ui/link';
import { Menu, MenuItem } from '@/ui/menu';
import { actionColumn, Table } from '@/ui/table';
import { Time } from '@/ui/time';
import type { Agent } from './agent';
import { ReplaceDialog, RevokeDialog } from './key-dialogs';

const STATES = {
  neverSeen: { tone: 'plain', Icon: CircleDashed, title: 'Never seen' },
  idle: { tone: 'good', Icon: Check, title: 'Idle' },
  working: { tone: 'accent', Icon: Play, title: 'Working' },
  timedOut: { tone: 'warn', Icon: Clock, title: 'Timed out' },
  failed: { tone: 'bad', Icon: CircleAlert, title: 'Failing' },
  revoked: { tone: 'plain', Icon: Ban, title: 'Revoked' },
} as const;

function State({ state, job, error, waitingCount }: Agent) {
  const { href } = useDataset();
  const { tone, Icon, title } = STATES[state];
  return (
    <>
      <div className="flex items-center gap-2">
        <Badge tone={tone}>
          <Icon aria-hidden="true" />
          {title}
        </Badge>
        {job && (
          <Link href={`${href}/jobs/${job.id}`} className="truncate text-accent hover:underline">
            {job.name}
          </Link>
        )}
        {waitingCount > 0 && (
          <span className="shrink-0 text-muted">{counted(waitingCount, 'task')} waiting</span>
        )}
      </div>
      {error && (
        <p title={error} className="wrap-anywhere mt-1 line-clamp-3 text-muted text-xs">
          {error}
        </p>
      )}
    </>
  );
}

const DIALOGS = { replace: ReplaceDialog, revoke: RevokeDialog };

function AgentMenu({ agent }: { agent: Agent }) {
  const [shown, setShown] = useState<keyof typeof DIALOGS>();
  const Shown = shown && DIALOGS[shown];
  const { name, state } = agent;
  return (
    <>
      <Menu look="quiet" label={`Change ${name}`} trigger={<Ellipsis />}>
        <MenuItem onClick={() => setShown('replace')}>
          {state === 'revoked' ? 'Make a new key…' : 'Replace key…'}
        </MenuItem>
        {state !== 'revoked' && <MenuItem onClick={() => setShown('revoke')}>Revoke key…</MenuItem>}
      </Menu>
      {Shown && <Shown agent={agent} onClose={() => setShown(undefined)} />}
    </>
  );
}

const workOf = ({ does }: Agent) =>
  does.length > 1 ? 'Finds and repairs' : does[0] === 'detect' ? 'Finds' : 'Repairs';

export const AgentTable = ({ agents }: { agents: readonly Agent[] }) => (
  <Table
    rows={agents}
    rowKey={({ id }) => id}
    columns={[
      {
        title: 'Name',
        className: 'w-1/4 max-w-0',
        cell: (agent) => (
          <>
            <p title={agent.name} className="truncate font-medium">
              {agent.name}
            </p>
            <p className="text-muted text-xs">{workOf(agent)} errors</p>
          </>
        ),
      },
      { title: 'State', className: 'w-1/2 max-w-0', cell: (agent) => <State {...agent} /> },
      { title: 'Timeout', figure: ({ timeoutMinutes }) => duration(timeoutMinutes) },
      { title: 'Last seen', className: 'text-muted', figure: ({ seenAt }) => seenAt && <Time at={seenAt} /> },
      actionColumn((agent: Agent) => <AgentMenu agent={agent} />),
    ]}
  />
);
