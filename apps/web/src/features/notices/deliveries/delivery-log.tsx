import { WEBHOOK_EVENTS } from '@emend/core/webhooks';
import { counted } from '@emend/text/words';
import type { ReactNode } from 'react';
import type { Output } from '@/server/calls';
import { Badge, type BadgeTone } from '@/ui/badge';
import { actionColumn, Table } from '@/ui/table';
import { Time } from '@/ui/time';

type Delivery = Output<'listWebhooks'>['log'][number];

/** Somebody may be waiting for a test. */
export const LOG_FOLLOW_MS = 2000;

const KINDS: Record<string, string> = {
  ...WEBHOOK_EVENTS,
  'webhook.tested': 'A test',
  'mail.tested': 'A test',
  'password.link': 'A link to set a password',
  'tasks.given': 'New tasks',
  'report.settled': 'A report’s outcome',
};

const STATES: Record<Delivery['state'], [BadgeTone, string]> = {
  waiting: ['plain', 'Sending'],
  sent: ['good', 'Sent'],
  failed: ['bad', 'Failed'],
  dropped: ['plain', 'Not sent'],
};

function State({ state, retryAt }: Delivery) {
  const [tone, text] = retryAt ? (['warn', 'Will retry'] as const) : STATES[state];
  return <Badge tone={tone}>{text}</Badge>;
}

const Outcome = ({ outcome, attemptCount, retryAt }: Delivery) => (
  <>
    {outcome} {attemptCount > 1 && `${counted(attemptCount, 'attempt')}. `}
    {retryAt && (
      <>
        Next: <Time at={retryAt} />
      </>
    )}
  </>
);

export const DeliveryLog = ({ log, action }: { log: Delivery[]; action?: (one: Delivery) => ReactNode }) => (
  <Table
    rows={log}
    rowKey={({ id }) => id}
    empty="Nothing has been sent in the last 30 days."
    columns={[
      { title: 'When', className: 'text-muted', cell: ({ at }) => <Time at={at} /> },
      { title: 'To', className: 'max-w-40', text: ({ to }) => to },
      { title: 'About', cell: ({ kind }) => KINDS[kind] },
      { title: 'State', cell: (delivery) => <State {...delivery} /> },
      {
        title: 'Last attempt',
        className: 'wrap-anywhere w-1/3 text-muted',
        cell: (delivery) => <Outcome {...delivery} />,
      },
      action && actionColumn(action),
    ]}
  />
);
