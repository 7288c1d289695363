import type { Prisma } from '../../generated/client';
import type { Services } from '../../platform/services/services';
import { OPEN } from '../../work/tasks/finish-tasks';
import { post } from '../deliveries/post';

const MINUTE_MS = 60_000;
/** A job gives out its tasks over a while, and someone who is at work does theirs meanwhile. */
const SETTLING_MINUTES = 10;
const MINUTES_BETWEEN = { hourly: 60, daily: 24 * 60 };

const ago = (minutes: number) => new Date(Date.now() - minutes * MINUTE_MS);

/** One mail for each person who holds tasks that their last digest did not cover, if it is time for another. */
export async function queueDigests({ db, mail }: Services): Promise<void> {
  if (!mail) return;
  const held = { state: OPEN, jobRun: { state: 'running' } } satisfies Prisma.TaskWhereInput;
  const isDue = {
    OR: Object.entries(MINUTES_BETWEEN).map(([digest, minutes]) => ({
      digest,
      OR: [{ digestedAt: null }, { digestedAt: { lte: ago(minutes) } }],
    })),
  };
  const people = await db.user.findMany({
    where: { deactivatedAt: null, tasks: { some: held }, OR: [{ mailbox: null }, { mailbox: isDue }] },
    include: { mailbox: true, tasks: { where: held, select: { id: true, createdAt: true } } },
  });
  for (const { id: userId, mailbox, tasks } of people) {
    const told = new Set(mailbox?.toldTaskIds);
    const fresh = tasks.filter(({ id }) => !told.has(id));
    if (!fresh.some(({ createdAt }) => createdAt <= ago(SETTLING_MINUTES))) continue;
    await db.$transaction(async (tx) => {
      await tx.mailbox.createMany({ data: { userId }, skipDuplicates: true });
      // Of two workers, the second finds that it is no longer due.
      const { count } = await tx.mailbox.updateMany({
        where: { userId, ...isDue },
        data: { digestedAt: new Date(), toldTaskIds: tasks.map(({ id }) => id) },
      });
      const facts = { taskIds: fresh.map(({ id }) => id) };
      if (count === 1) await post(tx, { kind: 'tasks.given', ownerId: userId, facts });
    });
  }
}
