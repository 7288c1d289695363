import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { startWebhookReceiver } from '@emend/core/testing/receivers';
import type { Fault, Round } from './fault';
import { until } from './until';

type Receiver = Awaited<ReturnType<typeof startWebhookReceiver>>;

const never = () => new Promise<never>(() => {});

/** Strikes while a webhook follows the table. Each changeset since must then arrive, under one id of its own. */
const withWebhook = (name: string, strike: (round: Round, receiver: Receiver) => Promise<string>): Fault => ({
  name,
  async strike(round) {
    const { datasetId, tableId, team } = round.work;
    const version = async () =>
      (await team.curator.call('readRows', { tableId, offset: 0, limit: 1 })).version;
    const receiver = await startWebhookReceiver();
    const { webhookId } = await team.curator.call('saveWebhook', {
      datasetId,
      name: 'Changes',
      form: 'standard',
      kinds: ['table.changed'],
      url: receiver.url,
      mayBePrivate: true,
    });
    const first = (await version()) + 1;
    const report = await strike(round, receiver);
    const last = await version();

    const unsent = `SELECT FROM "Event" e LEFT JOIN "Delivery" d ON d."eventId" = e.id
      WHERE "tableId" = $1 AND (facts->>'version')::int <= $2 AND (NOT "isDispatched" OR state <> 'sent')`;
    await until(
      'all is delivered',
      async () => (await round.cluster.probe.rows(unsent, tableId, last)).length === 0,
    );
    const arrivals = new Map(
      receiver.calls.map(({ headers, body }) => [headers['webhook-id'], JSON.parse(body)]),
    );
    const versions = Array.from(arrivals.values(), ({ data }) => data.version);
    assert.deepEqual(
      versions.filter((one) => one >= first && one <= last).sort((a, b) => a - b),
      Array.from({ length: last - first + 1 }, (_, place) => first + place),
      'Each change arrived, under one id',
    );
    await team.curator.call('removeWebhook', { datasetId, webhookId });
    receiver.close();
    return `${report}; ${last - first + 1} changes arrived`;
  },
});

/** Kills the worker whose receiver has a message and has not answered, and waits for another to have sent it. */
async function killSender({ cluster }: Round, deliveryId: string): Promise<string> {
  const { probe } = cluster;
  const { process } = await probe.first<{ process: string }>(
    'a delivery is under way',
    `SELECT process FROM "Delivery" d JOIN faults.event e ON e.run = d.id AND e.attempt = d.attempt
     WHERE d.id = $1 AND state = 'waiting'`,
    deliveryId,
  );
  await cluster.kill(process);
  cluster.refill();
  const sent = `SELECT attempt FROM "Delivery" WHERE id = $1 AND state = 'sent' AND attempt > 1`;
  const { attempt } = await probe.first<{ attempt: number }>('it is sent again', sent, deliveryId);
  return `killed ${process}; attempt ${attempt} delivered`;
}

const killCalling = withWebhook('kill-worker-calling-webhook', async (round, receiver) => {
  receiver.answer = async (call) => (call === receiver.calls[0] ? never() : { status: 200 });
  await round.work.edit();
  const { headers } = await until('the webhook is called', async () => receiver.calls[0]);
  return killSender(round, headers['webhook-id']);
});

const killDispatching = withWebhook('kill-workers-before-delivery', async ({ cluster, work }) => {
  const gate = await cluster.probe.close('writing deliveries');
  await work.edit();
  await gate.caught();
  for (const { name } of cluster.workers) await cluster.kill(name);
  await work.edit();
  const left = await cluster.probe.rows(
    'SELECT FROM "Event" WHERE "tableId" = $1 AND NOT "isDispatched"',
    work.tableId,
  );
  assert(left.length >= 2, 'Events were written and not yet dispatched');
  await gate.open();
  cluster.refill();
  return `killed both workers with ${left.length} events waiting`;
});

const killMailing: Fault = {
  name: 'kill-worker-mailing',
  async strike(round) {
    const [{ mailServer }, email] = [round.cluster, `${randomUUID()}@example.com`];
    const arrivals = () => mailServer.mails.filter(({ to }) => to.includes(email));
    mailServer.answer = async (mail) => mail === arrivals()[0] && never();
    await round.work.team.curator.call('invitePerson', { name: 'Newcomer', email });
    const { id } = await until('the invitation arrives', async () => arrivals()[0]);
    const report = await killSender(round, id.slice(1, id.indexOf('@')));
    assert.deepEqual([...new Set(arrivals().map((mail) => mail.id))], [id], 'It came under one Message-ID');
    return report;
  },
};

export const NOTICE_FAULTS = [killCalling, killDispatching, killMailing];
