'use client';

import { WEBHOOK_EVENTS, WEBHOOK_FORMS } from '@emend/core/webhooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Ellipsis, Plus } from 'lucide-react';
import { useState } from 'react';
import { DeliveryLog, LOG_FOLLOW_MS } from '@/features/notices/deliveries/delivery-log';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { followed } from '@/ui/call';
import { DialogButton } from '@/ui/dialog-button';
import { SelectField } from '@/ui/fields';
import { ConfirmDialog } from '@/ui/form-dialog';
import { Menu, MenuItem } from '@/ui/menu';
import { Page, Section } from '@/ui/page';
import { Pager, usePages } from '@/ui/pager';
import { Pending } from '@/ui/states';
import { actionColumn, Table } from '@/ui/table';
import { useChange } from '@/ui/use-change';
import { type Webhook, WebhookDialog } from './webhook-dialog';

function WebhookMenu({ webhook }: { webhook: Webhook }) {
  const which = { datasetId: useDataset().id, webhookId: webhook.id };
  const [shown, setShown] = useState<'change' | 'remove'>();
  const close = () => setShown(undefined);
  const test = useChange('testWebhook');
  const remove = useChange('removeWebhook', close);
  return (
    <>
      <Menu look="quiet" label={`Actions for ${webhook.name}`} trigger={<Ellipsis />}>
        <MenuItem onClick={() => test.mutate(which)}>Send a test</MenuItem>
        <MenuItem onClick={() => setShown('change')}>Change…</MenuItem>
        <MenuItem onClick={() => setShown('remove')}>Remove…</MenuItem>
      </Menu>
      {shown === 'change' && <WebhookDialog webhook={webhook} onClose={close} />}
      {shown === 'remove' && (
        <ConfirmDialog
          title={`Remove “${webhook.name}”?`}
          action="Remove"
          isDangerous
          onSubmit={() => remove.mutateAsync(which)}
          onClose={close}
        >
          <p className="text-muted">Its log goes too, and what is still waiting is not sent.</p>
        </ConfirmDialog>
      )}
    </>
  );
}

export function WebhooksScreen() {
  const datasetId = useDataset().id;
  const [chosenId, setChosenId] = useState('');
  const pages = usePages<Output<'listWebhooks'>>();
  const list = useQuery({
    ...followed(
      'listWebhooks',
      { datasetId, webhookId: chosenId || undefined, ...pages.input },
      LOG_FOLLOW_MS,
    ),
    placeholderData: keepPreviousData,
  });
  const again = useChange('sendAgain');
  if (!list.data) return <Pending of={list} />;
  const { webhooks, log } = list.data;
  if (chosenId && !webhooks.some(({ id }) => id === chosenId)) setChosenId('');
  const chooser = webhooks.length > 1 && (
    <SelectField
      hideLabel
      label="Deliveries to"
      className="w-48"
      options={[
        { value: '', label: 'All webhooks' },
        ...webhooks.map(({ id, name }) => ({ value: id, label: name })),
      ]}
      value={chosenId}
      onChange={(id) => {
        setChosenId(id);
        pages.restart();
      }}
    />
  );
  return (
    <Page
      title="Webhooks"
      text="Tell Slack, Teams or a program of yours what happens here. A message names the table, and never a column or a cell."
      actions={
        <DialogButton look="primary" dialog={(close) => <WebhookDialog onClose={close} />}>
          <Plus />
          New webhook
        </DialogButton>
      }
    >
      <Table
        rows={webhooks}
        rowKey={({ id }) => id}
        empty="This dataset has no webhooks yet."
        columns={[
          { title: 'Name', className: 'max-w-48 font-medium', text: ({ name }) => name },
          { title: 'Form', className: 'whitespace-nowrap', cell: ({ form }) => WEBHOOK_FORMS[form] },
          { title: 'Address', className: 'max-w-56 text-muted', text: ({ origin }) => origin },
          {
            title: 'Sent when',
            className: 'text-muted',
            cell: ({ kinds }) => kinds.map((kind) => WEBHOOK_EVENTS[kind]).join(' · '),
          },
          actionColumn((webhook: Webhook) => <WebhookMenu webhook={webhook} />),
        ]}
      />
      {webhooks.length > 0 && (
        <Section title="Deliveries" actions={chooser}>
          <DeliveryLog
            log={log}
            action={({ id, state, retryAt }) => (
              <Button
                small
                look="quiet"
                disabled={state === 'waiting' && !retryAt}
                onClick={() => again.mutate({ datasetId, deliveryId: id })}
              >
                Send again
              </Button>
            )}
          />
          <Pager label="Pages of deliveries" {...pages.of(list)} />
        </Section>
      )}
    </Page>
  );
}
