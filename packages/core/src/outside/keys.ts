import { createHash, randomBytes } from 'node:crypto';
import type { OutsideAgent } from '../generated/client';
import { Refusal } from '../refusal';
import type { Services } from '../services/services';

export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

/** It cannot be guessed, so a fast hash is enough. The prefix lets a scanner know one that has leaked. */
export function newKey(): { key: string; keyHash: string } {
  const key = `emend_agent_${randomBytes(20).toString('base64url')}`;
  return { key, keyHash: sha256(key) };
}

/** The agent that holds this key, which has now been seen. */
export async function admitAgent({ db }: Services, key: string): Promise<OutsideAgent> {
  const [agent] = await db.outsideAgent.updateManyAndReturn({
    where: { keyHash: sha256(key) },
    data: { seenAt: new Date() },
  });
  if (!agent) throw new Refusal('signedOut', 'This key is not known. It may have been replaced or revoked.');
  return agent;
}
