/** A person's choices of mail, and a webhook whose one delivery has been sent. Nothing is left to send. */
export async function askForNotices({ parcels: { person: ada, datasetId } }) {
  const { db, vault, actor } = ada;
  await db.mailbox.create({ data: { userId: actor.id, digest: 'hourly', muted: ['reports'] } });
  const event = await db.event.findFirstOrThrow({ where: { kind: 'release.published' } });
  await db.event.updateMany({ data: { isDispatched: true } });
  await db.webhook.create({
    data: {
      datasetId,
      name: 'Releases',
      form: 'standard',
      kinds: ['release.published'],
      origin: 'http://127.0.0.1:9',
      sealedUrl: vault.seal('http://127.0.0.1:9/hook'),
      sealedSecret: vault.seal(`whsec_${Buffer.alloc(32).toString('base64')}`),
      deliveries: { create: { eventId: event.id, state: 'sent', attempt: 1, outcome: 'Answered 200.' } },
    },
  });
}
