import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { Refusal } from '../refusal';

const FORMAT = 'v1';
const CIPHER = 'aes-256-gcm';
const IV_BYTES = 12;
const TAG = { authTagLength: 16 };

/** Seals what must be kept, and must not be readable in the database or a backup. */
export interface Vault {
  /** Format 1: `v1`, the IV, the tag and the ciphertext, in base64url with dots between. */
  seal(text: string): string;
  /** Refuses what was sealed under another key, or has been changed. `what` names it: "This connection's password". */
  open(sealed: string, what: string): string;
}

/** A worker that never meets a sealed value needs no secret. */
export function createVault(secret?: string): Vault {
  function key() {
    if (!secret) throw new Refusal('conflict', 'Give the workers the same EMEND_SECRET as the web app.');
    return Buffer.from(hkdfSync('sha256', secret, '', `emend sealed ${FORMAT}`, 32));
  }
  return {
    seal(text) {
      const iv = randomBytes(IV_BYTES);
      const cipher = createCipheriv(CIPHER, key(), iv, TAG);
      const body = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()]);
      return [FORMAT, ...[iv, cipher.getAuthTag(), body].map((part) => part.toString('base64url'))].join('.');
    },
    open(sealed, what) {
      const [format, ...parts] = sealed.split('.');
      if (format !== FORMAT) throw new Refusal('conflict', `${what} was stored by a newer version of Emend.`);
      const [iv, tag, body] = parts.map((part) => Buffer.from(part, 'base64url'));
      const opener = key();
      try {
        const decipher = createDecipheriv(CIPHER, opener, iv, TAG).setAuthTag(tag);
        return Buffer.concat([decipher.update(body), decipher.final()]).toString('utf8');
      } catch {
        throw new Refusal(
          'conflict',
          `${what} was stored under another EMEND_SECRET. Enter it again, or put the old EMEND_SECRET back.`,
        );
      }
    },
  };
}
