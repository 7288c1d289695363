import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';

// Real servers on loopback. This file needs no Vitest, so the browser tests and the fault test use it too.

const HOST = '127.0.0.1';

interface Mail {
  /** The envelope's recipients. */
  readonly to: string[];
  readonly id: string;
  readonly subject: string;
  readonly text: string;
  readonly headerNames: string[];
}

/** Takes any mail from `emend` with the password `p@ss word`. `answer` may keep the sender waiting, or throw. */
export async function startMailServer() {
  const receiver = { mails: [] as Mail[], signIns: 0, answer: async (_mail: Mail): Promise<unknown> => null };
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth({ username, password }, _session, done) {
      receiver.signIns++;
      if (username === 'emend' && password === 'p@ss word') done(null, { user: username });
      else done(new Error('Wrong password'));
    },
    onData(stream, { envelope }, done) {
      simpleParser(stream)
        .then(({ messageId = '', subject = '', text = '', headers }) => {
          const to = envelope.rcptTo.map(({ address }) => address);
          const mail = { to, id: messageId, subject, text, headerNames: [...headers.keys()] };
          receiver.mails.push(mail);
          return receiver.answer(mail);
        })
        .then(() => done(), done);
    },
  });
  // Senders are killed on purpose.
  server.on('error', () => {});
  await once(server.listen(0, HOST), 'listening');
  return Object.assign(receiver, {
    smtpUrl: `smtp://emend:p%40ss%20word@${HOST}:${(server.server.address() as AddressInfo).port}`,
    close: () => new Promise<void>((resolve) => server.close(() => resolve())),
  });
}

interface Call {
  readonly path: string;
  readonly headers: Record<string, string>;
  readonly body: string;
}

type Answer = { status: number; headers?: Record<string, string>; body?: string };

/** Records each call, and then gives it `answer`. */
export async function startWebhookReceiver() {
  const receiver = { calls: [] as Call[], answer: async (_call: Call): Promise<Answer> => ({ status: 200 }) };
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => null);
    if (body === null) return;
    const call = { path: request.url ?? '', headers: request.headers as Call['headers'], body };
    receiver.calls.push(call);
    const answer = await receiver.answer(call);
    response.writeHead(answer.status, answer.headers).end(answer.body);
  });
  await once(server.listen(0, HOST), 'listening');
  return Object.assign(receiver, {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}`,
    close() {
      server.close().closeAllConnections();
    },
  });
}
