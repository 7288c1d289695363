import { ConnectorError, refuseHost } from '@emend/connectors/guard';
import { z } from 'zod';
import { authoriseAdmin, authoriseDataset } from '../../access/authorise';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field, type SignedInContext } from '../../platform/use-case';
import { authoriseWebhook } from './authorise-webhook';
import { createSigningSecret } from './call-webhook';
import { WEBHOOK_EVENTS, WEBHOOK_FORMS, type WebhookEvent, type WebhookForm } from './choices';

const MAX_WEBHOOKS = 20;
const ADDRESS = 'Give the whole address, starting with https://.';

const schema = z.object({
  datasetId: field.id,
  /** The one to change. */
  webhookId: field.id.optional(),
  name: field.name,
  form: z.enum(Object.keys(WEBHOOK_FORMS) as WebhookForm[]),
  kinds: z.array(z.enum(Object.keys(WEBHOOK_EVENTS) as WebhookEvent[])).min(1, 'Choose at least one event.'),
  /** Left out, it stays. */
  url: z
    .url({ protocol: /^https?$/, error: ADDRESS })
    .max(2000, 'An address can have at most 2,000 characters.')
    .optional(),
  mayBePrivate: z.boolean().default(false),
});

const badAddress = (message: string) => new Refusal('invalid', message, {}, 'url');

/** What can be told at once. The address that is really dialled is checked each time. */
function checkAddress({ protocol, hostname }: URL, mayBePrivate: boolean): void {
  try {
    refuseHost(hostname, !mayBePrivate);
  } catch (error) {
    throw error instanceof ConnectorError ? badAddress(error.message) : error;
  }
  if (protocol === 'http:' && !mayBePrivate)
    throw badAddress('Use https://. Only an admin of the installation can allow an unencrypted address.');
}

/** A new address gets a new secret, so that the old receiver cannot sign for it. */
function sealAddress({ vault }: SignedInContext, url: string) {
  const secret = createSigningSecret();
  return { secret, sealed: { sealedUrl: vault.seal(url), sealedSecret: vault.seal(secret) } };
}

/** Adds or changes a webhook. With a new address it gives the secret that signs, which is not shown again. */
export const saveWebhook = defineUseCase(schema, async (context, { datasetId, webhookId, url, ...given }) => {
  const { db } = context;
  await authoriseDataset(context, datasetId, 'manage');
  const before = webhookId ? await authoriseWebhook(context, { datasetId, webhookId }) : undefined;
  // The leave was for one address.
  if (given.mayBePrivate && (url || !before?.mayBePrivate))
    authoriseAdmin(context, 'let a webhook reach a private address');
  const shown = url ?? before?.origin;
  if (!shown) throw badAddress(ADDRESS);
  checkAddress(new URL(shown), given.mayBePrivate);
  const fields = { ...given, kinds: [...new Set(given.kinds)], origin: new URL(shown).origin };
  const address = url ? sealAddress(context, url) : undefined;
  const secret = given.form === 'standard' ? (address?.secret ?? null) : null;

  if (before) {
    // Not if the address has changed meanwhile, as what was checked is the old one.
    const { count } = await db.webhook.updateMany({
      where: { id: before.id, sealedUrl: before.sealedUrl },
      data: { ...fields, ...address?.sealed },
    });
    if (count === 0)
      throw new Refusal('conflict', 'Somebody has just changed this webhook. Please look again.');
    return { webhookId: before.id, secret };
  }
  if (!address) throw badAddress(ADDRESS);
  if ((await db.webhook.count({ where: { datasetId } })) >= MAX_WEBHOOKS)
    throw new Refusal('conflict', `A dataset can have at most ${MAX_WEBHOOKS} webhooks.`);
  const { id } = await db.webhook.create({ data: { datasetId, ...fields, ...address.sealed } });
  return { webhookId: id, secret };
});
