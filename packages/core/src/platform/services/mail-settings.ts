import { z } from 'zod';

export interface MailSettings {
  readonly from: string;
  /** As nodemailer takes it. */
  readonly server: {
    host: string;
    port: number;
    secure: boolean;
    requireTLS: boolean;
    ignoreTLS: boolean;
    auth?: { user: string; pass: string };
  };
}

const LOOPBACK = /^(127(\.\d{1,3}){3}|::1)$/;

const badUrl = () =>
  new Error(
    'EMEND_SMTP_URL must be like smtp://user:password@mail.example.com:587, with symbols percent-encoded',
  );

function readServer(text: string): MailSettings['server'] {
  const url = new URL(text);
  if (!/^smtps?:$/.test(url.protocol) || !url.hostname || url.pathname.length > 1 || url.search || url.hash)
    throw badUrl();
  // nodemailer would ask DNS for this name too, and the answer need not be this machine.
  const host = url.hostname.replace(/^localhost$/i, '127.0.0.1').replace(/^\[(.*)\]$/, '$1');
  const [secure, isLocal] = [url.protocol === 'smtps:', LOOPBACK.test(host)];
  const [user, pass] = [url.username, url.password].map(decodeURIComponent);
  return {
    host,
    port: Number(url.port || (secure ? 465 : 587)),
    secure,
    // Even with no password, as mail carries the links that set people's.
    requireTLS: !isLocal,
    ignoreTLS: isLocal,
    auth: user ? { user, pass } : undefined,
  };
}

/** Undefined where there is no mail server. No error quotes the URL, which holds a password. */
export function readMailSettings(smtpUrl?: string, from?: string): MailSettings | undefined {
  if (!smtpUrl) return undefined;
  const sender = z.email({ pattern: z.regexes.html5Email }).safeParse(from);
  if (!sender.success) throw new Error('EMEND_MAIL_FROM must be the address that mail comes from');
  try {
    return { from: sender.data, server: readServer(smtpUrl) };
  } catch {
    throw badUrl();
  }
}
