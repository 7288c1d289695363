import { type PageKey as Key, limitField, pageAmong } from '@emend/core/requests';
import { z } from 'zod';

// A cursor holds the sort key of a page's last item, and not its place. So a list can shrink while it is read.

interface Page {
  readonly cursor?: Key;
  readonly limit: number;
}

const NOT_A_CURSOR = 'This must be the nextCursor of an earlier page.';

function decode(cursor: string): unknown {
  try {
    return JSON.parse(Buffer.from(cursor, 'base64url').toString());
  } catch {
    return undefined;
  }
}

/** The parameters of a list whose sort key has these parts. */
export const paging = <Parts extends [z.ZodType, ...z.ZodType[]]>(...parts: Parts) => ({
  cursor: z
    .string(NOT_A_CURSOR)
    .transform((cursor, context) => {
      const key = z.tuple(parts).safeParse(decode(cursor));
      if (!key.success) context.addIssue(NOT_A_CURSOR);
      return key.data ?? z.NEVER;
    })
    .optional()
    .describe('The `nextCursor` of the page before.'),
  limit: limitField.default(100).describe('A page may have fewer items, and still not be the last.'),
});

export const listOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), nextCursor: z.string().nullable().describe('Null on the last page.') });

/** A page that a use-case has cut. */
export const listFrom = <Item>(items: Item[], next: Key | null) => ({
  items,
  nextCursor: next && Buffer.from(JSON.stringify(next)).toString('base64url'),
});

/** A page of items that are in order, and follow the cursor. */
export function cutPage<Item>(
  { items, hasMore }: { items: readonly Item[]; hasMore: boolean },
  { limit }: Page,
  keyOf: (item: Item) => Key,
) {
  const page = items.slice(0, limit);
  const last = hasMore || items.length > limit ? page.at(-1) : undefined;
  return listFrom(page, last ? keyOf(last) : null);
}

/** A page of a list that a use-case gives whole. */
export function pageOf<Item>(
  all: readonly Item[],
  { cursor, limit }: Page,
  keyOf: (item: Item) => Key,
  order?: 'ascending' | 'descending',
) {
  const { items, next } = pageAmong(all, { after: cursor, limit }, keyOf, order);
  return listFrom(items, next);
}

/** For a list by row. The key's part leaves room for the row after it. */
export const rowPaging = paging(
  z
    .int32()
    .min(0)
    .lt(2 ** 31 - 1),
);

export const rowAfter = (cursor?: readonly [number]) => (cursor ? cursor[0] + 1 : 0);
