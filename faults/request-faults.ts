import { during, type Fault } from './fault';
import { fixInBulk, takeStep } from './reshaping';
import type { Work } from './work';

const WRITES = { step: (work: Work) => takeStep(work, true), fix: fixInBulk };

/** A worker makes these writes while the request waits. It dies with one half written, or committed and not yet answered. */
const killMaking = (what: keyof typeof WRITES, moment: 'writing' | 'answering'): Fault => ({
  name: `kill-worker-${moment}-${what}`,
  async strike({ cluster, work }) {
    const { probe } = cluster;
    const gate = await probe.close(moment === 'writing' ? `writing ${what}` : 'finishing request');
    return during(WRITES[what](work), async () => {
      const victim = await probe.atWork('request', (await gate.caught()).process);
      await cluster.kill(victim.process);
      await gate.open();
      cluster.refill();
      return `killed ${victim.process} ${moment} a ${what}; attempt ${await probe.takenOver(victim)} answered`;
    });
  },
});

export const REQUEST_FAULTS = (['step', 'fix'] as const).flatMap((what) => [
  killMaking(what, 'writing'),
  killMaking(what, 'answering'),
]);
