import { seededRandom } from '@emend/table';
import { checkLedger, checkPublications, checkRound, settle } from './checks';
import type { Cluster, QueueKind } from './cluster';
import type { Fault, Round } from './fault';
import { formTeam } from './person';
import { reshape } from './reshaping';
import { Work } from './work';

export interface PlannedRound {
  readonly number: number;
  readonly fault: Fault;
  readonly queue: QueueKind;
}

/** What the rounds that have been played add up to. */
export class Totals {
  writeCount = 0;
  retryCount = 0;
  /** By the part of a round. */
  readonly seconds = new Map<string, number>();

  async time<Result>(part: string, work: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    const result = await work();
    this.seconds.set(part, (this.seconds.get(part) ?? 0) + (performance.now() - start) / 1000);
    return result;
  }
}

/** A load or a step cancels the table's runs, and could take the fault's victim away. So one comes just before it, or just after. */
async function play(fault: Fault, round: Round, totals: Totals): Promise<string> {
  const { cluster, work, random } = round;
  const reshapeIf = async (share: number) =>
    random() < share && totals.time('reshaping', () => reshape(work, random));
  // The last round's replacements may still be starting.
  await totals.time('importing', () => work.open());
  await reshapeIf(0.5);
  await totals.time('restarting', () => cluster.mend());
  const over = new AbortController();
  const [report] = await totals.time('the fault', () =>
    Promise.all([fault.strike(round).finally(() => over.abort()), work.keepBusy(over.signal)]),
  );
  // An accepted pattern may join the recipe, and the model cannot tell what that would make of new rows.
  if (!work.hasAccepted) await reshapeIf(0.5);
  await totals.time('settling', () => work.accept().then(() => settle(cluster, work)));
  await totals.time('checking', () => checkRound(cluster, work));
  return report;
}

/** Plays some rounds on servers that nothing else has used. */
export async function playBatch(
  cluster: Cluster,
  rounds: readonly PlannedRound[],
  seed: number,
  totals: Totals,
): Promise<void> {
  const team = await totals.time('starting', async () => {
    await cluster.start();
    await cluster.useQueue(rounds[0].queue);
    return formTeam(cluster.webUrls);
  });
  const works: Work[] = [];
  for (const { number, fault, queue } of rounds) {
    const [startedAt, name] = [performance.now(), `Round ${number}`];
    await totals.time('starting', () => cluster.useQueue(queue));
    const work = new Work(name, team, seededRandom(seed, 'work', number));
    const title = () => `${[name, fault.name, `queue on ${queue}`, ...work.reshapings].join(', ')}`;
    const report = await play(
      fault,
      { cluster, work, random: seededRandom(seed, 'fault', number) },
      totals,
    ).catch((cause) => {
      throw new Error(`${title()} failed.`, { cause });
    });
    works.push(work);
    console.log(`${title()}: ${report} (${((performance.now() - startedAt) / 1000).toFixed(1)} s)`);
  }
  // A later fault, or a worker that woke late, could have harmed an earlier round's table.
  for (const work of works) await checkLedger(cluster.probe, work);
  await checkPublications(cluster.probe);
  totals.writeCount += works.flatMap(({ writes }) => writes).filter(({ version }) => version !== null).length;
  totals.retryCount += team.curator.retryCount + team.validator.retryCount;
}
