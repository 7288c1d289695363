import { Refusal, type Services } from '@emend/core';
import { publishMatches, readFinderInput } from '@emend/core/worker';
import { type Finder, openFinder, type PairAnswer, type RowPair, type Scheduler } from '@emend/engine';
import { lackOfRoomToMatch } from '@emend/formats/lean';
import { countRows, type Table } from '@emend/table';
import { LRUCache } from 'lru-cache';
import { DenseRows } from './dense-rows';
import type { Handler } from './handler';

/** Enough to keep a quick curator busy while the worker thinks again. */
const PAIRS_QUEUED = 8;
const IDLE_MS = 10 * 60 * 1000;

/** A finder among the present rows, that takes and gives row ids. */
export function finderFor(whole: Table, present: Uint8Array, seed: number, scheduler: Scheduler): Finder {
  const lack = lackOfRoomToMatch(countRows(present) * whole.columns.length);
  if (lack) throw new Refusal('tooLarge', lack);
  const dense = new DenseRows(present);
  const table = dense.table(whole);
  const finder = openFinder(table, { seed, scheduler });
  const ids = ([a, b]: RowPair): RowPair => [dense.idOf(a), dense.idOf(b)];
  const placed = (answers: readonly PairAnswer[]) =>
    answers.flatMap((answer): PairAnswer[] => {
      const [a, b] = dense.placesOf(answer.rows);
      return b === undefined ? [] : [{ ...answer, rows: [a, b] }];
    });
  return {
    nextPairs: async (answers, ...rest) => (await finder.nextPairs(placed(answers), ...rest)).map(ids),
    async find(answers, watch) {
      const { matches, clusters, ...rest } = await finder.find(placed(answers), watch);
      return {
        ...rest,
        matches: matches.map((match) => ({ ...match, rows: ids(match.rows) })),
        clusters: clusters.map((places) => places.map(dense.idOf)),
      };
    },
  };
}

export function findDuplicates(services: Services, scheduler: Scheduler): Handler {
  // An open finder keeps its comparisons, which answers cannot change but a new value can.
  const opened = new LRUCache<string, { table: Table; finder: Finder }>({
    max: 2,
    ttl: IDLE_MS,
    ttlAutopurge: true,
  });
  return async (run, watch) => {
    const { head, table, present, answers } = await readFinderInput(services, run);
    const kept = opened.get(head.id);
    const isCurrent = kept?.table.columns.every((column, position) => column === table.columns[position]);
    const finder = kept && isCurrent ? kept.finder : finderFor(table, present, head.seed, scheduler);
    opened.set(head.id, { table, finder });
    const [{ matches }, questions] = await Promise.all([
      finder.find(answers, watch),
      finder.nextPairs(answers, PAIRS_QUEUED, { signal: watch.signal }),
    ]);
    await publishMatches(services, run, { matches, questions });
  };
}
