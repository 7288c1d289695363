import type { Prisma } from '../../generated/client';
import type { Transaction } from '../../platform/services/database';

/** Oldest first. */
export async function readComments(db: Transaction, where: Prisma.CommentWhereInput) {
  const comments = await db.comment.findMany({ where, orderBy: { id: 'asc' }, include: { author: true } });
  return comments.map(({ id, text, author, createdAt }) => ({
    id,
    text,
    author: author.name,
    at: createdAt.toISOString(),
  }));
}
