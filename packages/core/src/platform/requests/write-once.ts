import { setTimeout } from 'node:timers/promises';
import { Refusal } from '../refusal';
import type { Services } from '../services/services';
import { leaseEnd } from '../services/timing';

const KEPT_MS = 24 * 60 * 60 * 1000;
const POLL_MS = 100;
const RENEWALS_A_LEASE = 3;

interface KeyedWrite {
  readonly callerId: string;
  readonly idempotencyKey: string;
  readonly digest: string;
  readonly writeId: string;
}

/** The key's record, once it has an answer or it is this request's turn to work on it. */
async function takeTurn(services: Services, write: KeyedWrite, signal: AbortSignal) {
  const { db } = services;
  const { callerId, idempotencyKey, digest } = write;
  for (;;) {
    await db.apiWrite.createMany({ data: { ...write, leaseUntil: new Date(0) }, skipDuplicates: true });
    const [taken] = await db.apiWrite.updateManyAndReturn({
      where: { callerId, idempotencyKey, digest, answer: null, leaseUntil: { lte: new Date() } },
      data: { leaseUntil: leaseEnd(services.timing) },
    });
    if (taken) return taken;
    const stored = await db.apiWrite.findFirst({ where: { callerId, idempotencyKey } });
    if (stored && stored.digest !== digest) {
      throw new Refusal('invalid', 'This Idempotency-Key has been used for another request.');
    }
    if (stored?.answer) return stored;
    if (signal.aborted) throw new Refusal('conflict', 'This request is still being worked on.');
    await setTimeout(POLL_MS);
  }
}

/**
 * Gives a repeated write its first answer, as JSON. The answer cannot commit together with the effect, so a write
 * that has none is made again, under its first `writeId`, by which the use-case knows what it has already done.
 */
export async function writeOnce(
  services: Services,
  write: KeyedWrite,
  signal: AbortSignal,
  run: (writeId: string) => Promise<string>,
): Promise<{ answer: string; isRepeat: boolean }> {
  const { callerId, idempotencyKey, writeId, answer: earlier } = await takeTurn(services, write, signal);
  if (earlier) return { answer: earlier, isRepeat: true };
  const update = (data: { leaseUntil: Date } | { answer: string }) =>
    services.db.apiWrite.updateMany({ where: { callerId, idempotencyKey, answer: null }, data });
  const renew = () =>
    update({ leaseUntil: leaseEnd(services.timing) }).catch((err) =>
      services.log.warn({ err }, 'A write’s lease could not be renewed'),
    );
  const renewal = setInterval(renew, services.timing.leaseMs / RENEWALS_A_LEASE);
  try {
    const answer = await run(writeId).finally(() => clearInterval(renewal));
    await update({ answer });
    return { answer, isRepeat: false };
  } catch (error) {
    await update({ leaseUntil: new Date(0) });
    throw error;
  }
}

export async function forgetOldWrites({ db }: Services): Promise<void> {
  await db.apiWrite.deleteMany({ where: { createdAt: { lt: new Date(Date.now() - KEPT_MS) } } });
}
