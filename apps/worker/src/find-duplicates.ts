import { Refusal, type Services } from '@emend/core';
import { publishMatches, readFinderInput } from '@emend/core/worker';
import { type Finder, MAX_FINDER_CELLS, openFinder, type Scheduler } from '@emend/engine';
import type { Table } from '@emend/table';
import { LRUCache } from 'lru-cache';
import type { Handler } from './handler';

/** Enough to keep a quick curator busy while the worker thinks again. */
const PAIRS_QUEUED = 8;
const IDLE_MS = 10 * 60 * 1000;

export function finderFor(table: Table, seed: number, scheduler: Scheduler): Finder {
  if (table.rowCount * table.columns.length > MAX_FINDER_CELLS) {
    throw new Refusal(
      'tooLarge',
      `Duplicates can be found in tables of up to ${MAX_FINDER_CELLS.toLocaleString('en')} cells.`,
    );
  }
  return openFinder(table, { seed, scheduler });
}

export function findDuplicates(services: Services, scheduler: Scheduler): Handler {
  // An open finder keeps its comparisons, which answers cannot change but a new value can.
  const opened = new LRUCache<string, { table: Table; finder: Finder }>({
    max: 2,
    ttl: IDLE_MS,
    ttlAutopurge: true,
  });
  return async (run, watch) => {
    const { head, table, answers } = await readFinderInput(services, run);
    const kept = opened.get(head.id);
    const isCurrent = kept?.table.columns.every((column, position) => column === table.columns[position]);
    const finder = kept && isCurrent ? kept.finder : finderFor(table, head.seed, scheduler);
    opened.set(head.id, { table, finder });
    const { matches } = await finder.find(answers, watch);
    const questions = await finder.nextPairs(answers, PAIRS_QUEUED, { signal: watch.signal });
    await publishMatches(services, run, { matches, questions });
  };
}
