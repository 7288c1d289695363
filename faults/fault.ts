import type { Random } from '@emend/table';
import type { Cluster, QueueKind } from './cluster';
import type { Work } from './work';

export interface Round {
  readonly cluster: Cluster;
  readonly work: Work;
  readonly random: Random;
}

export interface Fault {
  readonly name: string;
  /** Either, unless given. */
  readonly queue?: QueueKind;
  /** Says what it hit. It fails unless it has seen that the work was under way at the time. */
  strike(round: Round): Promise<string>;
}

export const oneOf = <Item>(items: readonly Item[], random: Random): Item =>
  items[Math.floor(random() * items.length)];

/** For each stage, what makes a worker go through it. Every write asks for sampling and cleaning. */
export const PROVOKE = {
  import: (work: Work) => work.importTable(),
  reload: (work: Work) => work.reload('replace'),
  sample: (work: Work) => work.team.curator.call('startRun', { tableId: work.tableId }),
  clean: (work: Work) => work.team.curator.call('startRun', { tableId: work.tableId }),
  agent: (work: Work) => work.startJob(),
  route: (work: Work) => work.startJob(),
};

export type Stage = keyof typeof PROVOKE;

/** Runs `strike` while the client does something, and waits for both. */
export const during = async (activity: Promise<unknown>, strike: () => Promise<string>): Promise<string> =>
  (await Promise.all([strike(), activity]))[0];
