import { seededRandom, type Table, TableBuilder } from '@emend/table';
import { MISTAKES } from './mistakes';
import { generateOrders, HEADER, pick } from './orders';

/** An invented table of orders with about 6% of its cells wrong, and the same table as it should be. */
export function generateSample({ rows = 1200, seed = 1 } = {}): { dirty: Table; clean: Table } {
  const dirty = new TableBuilder(HEADER);
  const clean = new TableBuilder(HEADER);
  const random = seededRandom(seed, 'mistakes');
  for (const order of generateOrders(rows, seededRandom(seed, 'orders'))) {
    clean.add(HEADER.map((heading) => order[heading]));
    dirty.add(
      HEADER.map((heading) => {
        const mistakes = MISTAKES[heading];
        if (!mistakes || random() >= mistakes.share) return order[heading];
        return pick(mistakes.kinds, random)(order[heading], random);
      }),
    );
  }
  return { dirty: dirty.build(), clean: clean.build() };
}
