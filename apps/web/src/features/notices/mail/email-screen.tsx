'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Send } from 'lucide-react';
import { useActor } from '@/features/access/accounts/actor';
import { TopBar } from '@/features/access/accounts/top-bar';
import { DeliveryLog, LOG_FOLLOW_MS } from '@/features/notices/deliveries/delivery-log';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { followed, query } from '@/ui/call';
import { Checkbox, optionsOf, SelectField, toggled } from '@/ui/fields';
import { Page, Placeholder, Section } from '@/ui/page';
import { Pager, usePages } from '@/ui/pager';
import { Notice, Pending } from '@/ui/states';
import { useChange } from '@/ui/use-change';

const DIGESTS = { hourly: 'At most once an hour', daily: 'At most once a day', never: 'Never' };

const TOPICS = [
  { topic: 'reports', label: 'What came of my reports', hint: 'When the cell is repaired, or found right.' },
  {
    topic: 'failures',
    label: 'What needs my attention',
    hint: 'A run or write-back of mine fails, or a load is held.',
  },
  { topic: 'refreshes', label: 'What my schedules loaded', hint: 'For each table, once a day at most.' },
] as const;

function Choices({ stored }: { stored: Output<'getMailChoices'> }) {
  const save = useChange('setMailChoices');
  const { digest, muted } = save.isPending ? save.variables : stored;
  return (
    <div className="flex flex-col gap-4">
      <SelectField
        label="A digest of my new tasks"
        hint="It leaves out those that you have done by then."
        className="max-w-xs"
        options={optionsOf(DIGESTS)}
        value={digest}
        onChange={(digest) => save.mutate({ digest, muted })}
      />
      {TOPICS.map(({ topic, ...words }) => (
        <Checkbox
          key={topic}
          {...words}
          className="self-start"
          checked={!muted.includes(topic)}
          onChange={(isWanted) => save.mutate({ digest, muted: toggled(muted, topic, !isWanted) })}
        />
      ))}
    </div>
  );
}

function MailServer() {
  const pages = usePages<Output<'getMailServer'>>();
  const status = useQuery({
    ...followed('getMailServer', pages.input, LOG_FOLLOW_MS),
    placeholderData: keepPreviousData,
  });
  const test = useChange('testMailServer');
  if (!status.data) return <Pending of={status} />;
  const { server, log } = status.data;
  if (!server) {
    return (
      <Section title="Mail server">
        <Placeholder>
          To send mail, set EMEND_SMTP_URL and EMEND_MAIL_FROM, and start Emend again.
        </Placeholder>
      </Section>
    );
  }
  return (
    <Section
      title="Mail server"
      text={`Everyone’s mail goes through ${server.host}, port ${server.port}, from ${server.from}. Only admins see this.`}
      actions={
        <Button onClick={() => test.mutate({})}>
          <Send />
          Send me a test
        </Button>
      }
    >
      <DeliveryLog log={log} />
      <Pager label="Pages of deliveries" {...pages.of(status)} />
    </Section>
  );
}

function EmailPage() {
  const { isAdmin } = useActor();
  const choices = useQuery(query('getMailChoices', {}));
  if (!choices.data) return <Pending of={choices} />;
  return (
    <Page title="Email" text={`What Emend sends to ${choices.data.email}. Each choice is saved at once.`}>
      {!choices.data.canMail && (
        <Notice tone="info">Emend has no mail server yet, so it sends nothing.</Notice>
      )}
      <Choices stored={choices.data} />
      {isAdmin && <MailServer />}
    </Page>
  );
}

export const EmailScreen = () => (
  <>
    <TopBar />
    <main className="flex min-h-0 flex-1">
      <EmailPage />
    </main>
  </>
);
