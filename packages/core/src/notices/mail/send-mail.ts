import { createTransport } from 'nodemailer';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import type { Attempt, StoredEvent } from '../deliveries/attempt';
import { wordMail } from './word-mail';

const PATIENCE = { connectionTimeout: 15_000, socketTimeout: 30_000 };

const UNREACHABLE = 'The mail server could not be reached, or its certificate is not trusted.';

/** By nodemailer's codes. The server's own words may quote the message. */
const PROBLEMS: Record<string, string> = {
  EAUTH: 'The mail server refused the user name or password.',
  ETLS: 'The mail server offers no encryption, or its certificate is not trusted.',
  EDNS: 'The mail server’s name was not found.',
  ETIMEDOUT: 'The mail server did not answer in time.',
  EENVELOPE: 'The mail server refused the sender or the recipient.',
  EMESSAGE: 'The mail server refused the message.',
};

function explain({ code = '', responseCode = 0 }: { code?: string; responseCode?: number }): Attempt {
  const isForGood = ['EENVELOPE', 'EMESSAGE'].includes(code) && responseCode >= 500;
  return {
    state: isForGood ? 'failed' : 'waiting',
    outcome: (PROBLEMS[code] ?? UNREACHABLE) + (responseCode ? ` It answered ${responseCode}.` : ''),
  };
}

/** As plain text, so that nothing a user typed can be markup. */
export async function sendMail(services: Services, deliveryId: string, event: StoredEvent): Promise<Attempt> {
  const [{ mail }, { owner }] = [services, event];
  if (!mail) throw new Refusal('conflict', 'Give the workers the same EMEND_SMTP_URL as the web app.');
  if (!owner || owner.deactivatedAt) return { state: 'dropped', outcome: 'They are deactivated.' };
  const { id, name, isAdmin, email } = owner;
  const letter = await wordMail({ ...services, actor: { id, name, isAdmin } }, event);
  if (!letter) return { state: 'dropped', outcome: 'By then it was not wanted, or had nothing to say.' };
  return createTransport({ ...mail.server, ...PATIENCE })
    .sendMail({
      messageId: `<${deliveryId}@${mail.from.split('@')[1]}>`,
      from: { name: 'Emend', address: mail.from },
      to: { name: '', address: email },
      // A mail program would decode what looks like an encoded word.
      subject: letter.subject.replaceAll('=?', '= ?'),
      text: `${letter.paragraphs.join('\n\n')}\n`,
      headers: { 'Auto-Submitted': 'auto-generated' },
    })
    .then((): Attempt => ({ state: 'sent', outcome: 'The mail server took it.' }), explain);
}
