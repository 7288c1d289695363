import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test, vi } from 'vitest';
import { useCases } from '../../index';
import { announce } from '../../platform/events/announce';
import { importRows, setUpFile } from '../../testing';
import { startWebhookReceiver } from '../../testing/receivers';
import { pruneEvents, runCourier } from '../deliveries/courier';
import { deliverAll, makeDue } from '../testing/deliver';
import { WEBHOOK_EVENTS } from './choices';

const { services, ada } = await setUpFile();
const { db } = services;

async function setUp(settings = {}, name = 'Parcels') {
  const table = await importRows(ada, [['town', 'salary'], ...Array(3).fill(['Leds', '9100'])], { name });
  await deliverAll(services);
  const receiver = await startWebhookReceiver();
  const { datasetId } = table;
  const hook = {
    datasetId,
    name: 'Hook',
    form: 'standard',
    kinds: ['table.changed'],
    url: `${receiver.url}/hush-hush`,
    mayBePrivate: true,
    ...settings,
  };
  const { webhookId, secret } = await useCases.saveWebhook(ada, hook);
  onTestFinished(async () => {
    receiver.close();
    await db.webhook.deleteMany();
  });
  const log = async () => (await useCases.listWebhooks(ada, { datasetId })).log;
  const ids = () => receiver.calls.map(({ headers }) => headers['webhook-id']);
  return { table, receiver, hook, secret, log, ids, which: { datasetId, webhookId } };
}

test('the chosen events of its own dataset arrive once, signed as the standard has it', async () => {
  const { table, receiver, secret, log, ids } = await setUp({ kinds: ['release.published', 'table.loaded'] });
  await table.set(0, 0, 'Leeds');
  const { releaseId } = await useCases.freezeRelease(ada, { tableId: table.tableId, name: 'März' });
  await importRows(ada, [['a'], ['b']]);
  const added = await importRows(ada, [['a'], ['b']], { name: 'Depots', datasetId: table.datasetId });
  await Promise.all([deliverAll(services), deliverAll(services.connect())]);

  const bodies = receiver.calls.map(({ body, headers }) => new Webhook(secret).verify(body, headers));
  expect(bodies.toSorted((a, b) => a.type.localeCompare(b.type))).toMatchObject([
    {
      type: 'release.published',
      data: {
        releaseId,
        text: '“Parcels” has a new release, “März”',
        url: `https://emend.example.test/tables/${table.tableId}/releases`,
      },
    },
    { type: 'table.loaded', data: { table: { id: added.tableId, name: 'Depots' } } },
  ]);
  expect((await log()).map(({ id, state }) => `${id} ${state}`).sort()).toEqual(
    ids()
      .map((id) => `${id} sent`)
      .sort(),
  );
});

test('a failing receiver is tried ever more seldom under one id, and its words are not kept', async () => {
  const { table, receiver, log, ids, which } = await setUp();
  receiver.answer = async () => ({ status: 500, body: 'an inside page' });
  await table.set(0, 0, 'Leeds');
  const waits = [];
  for (let tries = 0; tries < 12; tries++) {
    await deliverAll(services);
    const { state, dueAt, triedAt } = await db.delivery.findFirstOrThrow();
    if (state === 'waiting') waits.push(Math.round((+dueAt - +triedAt) / 1000));
    await makeDue(services);
  }
  expect(waits).toEqual([5, 60, 300, 1800, 7200, 18_000, 36_000, 36_000]);
  const [failed] = await log();
  expect(failed).toMatchObject({ state: 'failed', attemptCount: 9, outcome: 'It answered 500.' });

  receiver.answer = async () => ({ status: 204 });
  await useCases.sendAgain(ada, { ...which, deliveryId: failed.id });
  await deliverAll(services);
  expect(await log()).toMatchObject([{ state: 'sent' }]);
  expect(ids()).toEqual(Array(10).fill(failed.id));
});

test('a redirect is not followed, 410 is final, and Retry-After is heeded', async () => {
  const { table, receiver, log } = await setUp();
  const answers = [
    { status: 307, headers: { location: `${receiver.url}/elsewhere` } },
    { status: 410 },
    { status: 429, headers: { 'retry-after': '900' } },
  ];
  receiver.answer = async () => answers.shift();
  for (const row of [0, 1, 2]) await table.set(row, 0, 'Leeds');
  await deliverAll(services);
  expect(receiver.calls.map(({ path }) => path)).toEqual(Array(3).fill('/hush-hush'));
  const [slowed, ...final] = await log();
  expect(final.map(({ state }) => state)).toEqual(['failed', 'failed']);
  expect(Date.parse(slowed.retryAt) - Date.parse(slowed.at)).toBeGreaterThanOrEqual(900_000);
});

test('a private address needs the leave of the installation’s admin, for that very address', async () => {
  const { table, receiver, hook, log, which } = await setUp();
  const { person: dana } = await table.join('Dana', 'admin');
  const save = (changes) => useCases.saveWebhook(dana, { ...hook, ...changes });
  const secure = receiver.url.replace('http:', 'https:');
  await expect(save({})).rejects.toMatchObject({ code: 'forbidden' });
  await expect(save(which)).rejects.toMatchObject({ code: 'forbidden' });
  await expect(save({ mayBePrivate: false, url: secure })).rejects.toThrow('not a public address');
  const named = receiver.url.replace('127.0.0.1', 'localhost');
  await expect(save({ mayBePrivate: false, url: named })).rejects.toThrow('Use https://');
  await save({ ...which, url: undefined, name: 'Renamed' });

  // A name shows what it is only when it is dialled.
  await save({ ...which, mayBePrivate: false, url: named.replace('http:', 'https:') });
  await useCases.testWebhook(dana, which);
  await deliverAll(services);
  expect(await log()).toMatchObject([{ state: 'failed', outcome: expect.stringContaining('not a public') }]);
  expect(receiver.calls).toEqual([]);
});

test('another dataset’s admin cannot reach a webhook or a delivery by its id', async () => {
  const { log, which } = await setUp();
  await useCases.testWebhook(ada, which);
  const other = await importRows(ada, [['a'], ['b']]);
  const { person } = await other.join('Omar', 'admin');
  const input = { ...which, datasetId: other.datasetId, deliveryId: (await log())[0].id };
  for (const name of ['testWebhook', 'removeWebhook', 'sendAgain'])
    await expect(useCases[name](person, input)).rejects.toMatchObject({ code: 'notFound' });
  expect(await useCases.listWebhooks(person, input)).toEqual({ webhooks: [], log: [], next: null });
});

test('the address and the secret are in no row or reply, and another EMEND_SECRET is named', async () => {
  const { secret, log, which } = await setUp();
  const kept = JSON.stringify([await db.webhook.findMany(), await useCases.listWebhooks(ada, which)]);
  for (const hidden of ['hush-hush', secret.slice(6)]) expect(kept).not.toContain(hidden);
  await useCases.testWebhook(ada, which);
  await deliverAll(services.connect({ secret: 'x'.repeat(32) }));
  expect((await log())[0].outcome).toContain('another EMEND_SECRET');
});

test.each(['standard', 'slack', 'teams'])('no %s message names a column or quotes a cell', async (form) => {
  const kinds = Object.keys(WEBHOOK_EVENTS);
  const { table, receiver } = await setUp({ form, kinds });
  const setting = { tableId: table.tableId, ownerId: ada.actor.id, detail: 'salary was 9100' };
  await table.setColumn(1, { hiddenFrom: ['dataUser'] });
  await table.report(0, 1, { note: 'salary' });
  await table.set(0, 1, 'nine thousand');
  await announce(
    db,
    { ...setting, kind: 'run.failed', facts: {} },
    { ...setting, kind: 'load.held', facts: { reason: 'empty' } },
    { ...setting, kind: 'writeback.failed', facts: { writeBackId: 'w' } },
    { ...setting, kind: 'writeback.done', facts: { writeBackId: 'w', writtenCount: 2, conflictCount: 1 } },
  );
  await deliverAll(services);
  expect(receiver.calls).toHaveLength(8);
  expect(receiver.calls.map(({ body }) => body).join()).not.toMatch(/salary|was 9100|thousand/);
});

const AWKWARD = '<!channel> & [pay](https://a.test)\n<at>all</at>';

test('a name is escaped for Slack, and stands only in plain text', async () => {
  const { receiver, secret, which } = await setUp({ form: 'slack' }, AWKWARD);
  await useCases.testWebhook(ada, which);
  await deliverAll(services);
  const { blocks, ...rest } = JSON.parse(receiver.calls[0].body);
  expect(blocks[0].text).toMatchObject({
    type: 'plain_text',
    text: 'This is a test from “&lt;!channel&gt; &amp; [pay](https://a.test) &lt;at&gt;all&lt;/at&gt;”.',
  });
  expect(JSON.stringify([rest, blocks.slice(1)])).not.toContain('channel');
  expect(secret).toBeNull();
});

test('a name stands only in a text run for Teams', async () => {
  const { receiver, which } = await setUp({ form: 'teams' }, AWKWARD);
  await useCases.testWebhook(ada, which);
  await deliverAll(services);
  const { body, ...rest } = JSON.parse(receiver.calls[0].body).attachments[0].content;
  const inlines = [{ type: 'TextRun', text: expect.stringContaining('[pay]') }];
  expect(body).toEqual([{ type: 'RichTextBlock', inlines }]);
  expect(JSON.stringify(rest)).not.toContain('pay');
});

test('a receiver that hangs holds up no other, and a worker that lost its lease cannot undo the outcome', async () => {
  const slow = await setUp();
  const quick = await setUp();
  let release: (answer: { status: number }) => void;
  slow.receiver.answer = () => new Promise((resolve) => (release = resolve));
  await slow.table.set(0, 0, 'Leeds');
  const stop = new AbortController();
  // Its lease is so long that it is not renewed meanwhile.
  const courier = runCourier(services.connect({ leaseSeconds: '3600' }), stop.signal);
  await vi.waitUntil(() => release, { timeout: 60_000 });
  await quick.table.set(0, 0, 'Leeds');
  await vi.waitUntil(async () => (await quick.log())[0]?.state === 'sent', { timeout: 60_000 });

  slow.receiver.answer = async () => ({ status: 200 });
  await makeDue(services);
  await deliverAll(services);
  release({ status: 500 });
  stop.abort();
  await courier;
  const [{ id, state }] = await slow.log();
  expect([state, slow.ids()]).toEqual(['sent', [id, id]]);
});

test('old events go with their deliveries, unless one is still to be sent', async () => {
  const { table, receiver, log } = await setUp();
  await table.set(0, 0, 'Leeds');
  await deliverAll(services);
  receiver.answer = async () => ({ status: 500 });
  await table.set(1, 0, 'Leeds');
  await deliverAll(services);
  await pruneEvents(services);
  expect(await log()).toHaveLength(2);
  await db.event.updateMany({ data: { createdAt: new Date(Date.now() - 31 * 24 * 3600 * 1000) } });
  await pruneEvents(services);
  expect([await db.event.count(), await log()]).toMatchObject([1, [{ state: 'waiting' }]]);
});
