import { sha256 } from '../../access/api-keys/keys';
import type { Run } from '../../generated/client';
import { datasetGone } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import { publishAnswer } from '../agents/publish-answer';
import { checkAnswer } from './check-answer';
import { endTask } from './end-tasks';
import { failureSchema, parse } from './messages';
import { notInHand, openTask, sightChanged, sightHasChanged } from './open-task';
import { type Ending, endingOf } from './task-runs';

// A task ends once. The request that ended it may be sent again, and gets the same reply; any other is refused.

type Sent = Extract<Ending, { digest: string }>;

async function endedBy({ db }: Services, { id }: Run, { how, digest }: Sent): Promise<Run> {
  const run = await db.run.findUnique({ where: { id } });
  if (!run) throw datasetGone();
  const ending = endingOf(run);
  if (ending?.how !== how || ending.digest !== digest) throw notInHand(run);
  return run;
}

/** `recorded` leaves out cells that people have changed or confirmed meanwhile, and values that they rejected. */
export async function answerTask(services: Services, run: Run, body: unknown, digest: string) {
  const ending: Sent = { how: 'answered', digest };
  if (run.state === 'running') {
    const task = await openTask(services, run);
    await publishAnswer(services, run, task.input, checkAnswer(task, body), async (tx) => {
      if (await sightHasChanged(tx, run)) throw sightChanged();
      await tx.run.update({ where: { id: run.id }, data: { input: ending } });
    });
  }
  const { flagCount, proposalCount } = await endedBy(services, run, ending);
  return { recorded: flagCount ?? proposalCount ?? 0 };
}

export async function failTask(services: Services, run: Run, body: unknown) {
  const { message } = parse(failureSchema, body, 'The failure');
  const ending: Sent = { how: 'failed', digest: sha256(message) };
  if (run.state === 'running') await endTask(services, run, ending, `It said: ${message}`);
  await endedBy(services, run, ending);
  return {};
}
