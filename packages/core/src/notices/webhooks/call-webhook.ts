import { createHmac, randomBytes } from 'node:crypto';
import { ConnectorError, send } from '@emend/connectors/guard';
import type { Webhook } from '../../generated/client';
import type { Services } from '../../platform/services/services';
import type { Attempt, StoredEvent } from '../deliveries/attempt';
import { headlineOf } from '../deliveries/headline';
import { BODIES } from './bodies';
import type { WebhookForm } from './choices';

const SECRET_PREFIX = 'whsec_';
const PATIENCE_MS = 15_000;
const GONE = 410;

export const createSigningSecret = () => SECRET_PREFIX + randomBytes(32).toString('base64');

/** As the Standard Webhooks specification has it. The time is the attempt's, and the id the delivery's. */
function signedHeaders(secret: string, id: string, body: string) {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature}` };
}

function judge(status: number, retryAfter = ''): Attempt {
  const outcome = `It answered ${status}.`;
  if (status >= 200 && status < 300) return { state: 'sent', outcome };
  if (status >= 300 && status < 400)
    return { state: 'failed', outcome: `${outcome} Emend follows no redirect.` };
  const notBeforeMs = Number(retryAfter) * 1000 || Date.parse(retryAfter) - Date.now() || 0;
  return { state: status === GONE ? 'failed' : 'waiting', outcome, notBeforeMs };
}

/** The answer's body is never read, so a webhook cannot be used to fetch a page. */
export async function callWebhook(
  services: Services,
  deliveryId: string,
  event: StoredEvent,
  webhook: Webhook,
): Promise<Attempt> {
  const [url, secret] = [webhook.sealedUrl, webhook.sealedSecret].map((sealed) =>
    services.vault.open(sealed, 'The webhook’s address'),
  );
  const body = JSON.stringify(BODIES[webhook.form as WebhookForm](await headlineOf(services, event), event));
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    const answer = await send(url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        'user-agent': 'Emend',
        ...signedHeaders(secret, deliveryId, body),
      },
      body,
      signal,
      isPublicOnly: !webhook.mayBePrivate,
    });
    answer.destroy();
    return judge(answer.statusCode ?? 0, answer.headers['retry-after']);
  } catch (error) {
    if (signal.aborted) return { state: 'waiting', outcome: 'It did not answer in time.' };
    if (!(error instanceof ConnectorError)) throw error;
    return { state: error.code === 'forbidden' ? 'failed' : 'waiting', outcome: error.message };
  }
}
