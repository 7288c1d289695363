import { createHash, randomBytes } from 'node:crypto';
import type { Services } from '../../platform/services/services';

/** A kind of key, and whom it lets in. */
export interface Gate<Caller> {
  readonly scheme: 'personalKey' | 'agentKey';
  /** Rates are counted, and idempotency keys kept, by `callerId`. */
  admit(services: Services, key: string): Promise<{ callerId: string; caller: Caller }>;
}

export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

/** It cannot be guessed, so a fast hash is enough. The prefix lets a scanner know one that has leaked. */
export function newKey(holder: 'agent' | 'person'): { key: string; keyHash: string } {
  const key = `emend_${holder}_${randomBytes(20).toString('base64url')}`;
  return { key, keyHash: sha256(key) };
}
