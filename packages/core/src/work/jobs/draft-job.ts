import { readPrograms } from '../../cleaning/factors/read-programs';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import type { SignedInContext } from '../../platform/use-case';
import { isDrawn } from '../picks/sampling';
import type { DatasetState } from '../routing/find-needs';
import type { LiveJob } from '../routing/live-jobs';
import { mayDo } from '../routing/roster';
import { MAX_CELLS_SUSPECTED, tooManyCells } from './cell-limits';
import { type JobDefinition, PLACES, type Work } from './definition';
import { refuseForeseenFlags } from './forecast';
import { countCells, selectCells } from './job-cells';

const VERBS = { detect: 'find errors', repair: 'repair cells', validate: 'validate' };

/** A job that is run again may name someone who has left since. */
async function whyUnavailable({ db }: Services, { kind, id }: { kind: string; id: string }, work: Work) {
  const person = kind === 'person' && (await db.user.findUnique({ where: { id } }));
  if (!person) return `A ${kind} that was chosen to ${VERBS[work]} is no longer available.`;
  const [cause, cure] = person.deactivatedAt
    ? ['has been deactivated', 'Reactivate them']
    : ['is not on this dataset’s team', 'Give them a role'];
  return `${person.name} was chosen to ${VERBS[work]}, but ${cause}. ${cure}, or copy the job and choose someone else.`;
}

async function checkAgents(
  services: Services,
  dataset: DatasetState,
  definition: JobDefinition,
): Promise<void> {
  const { db } = services;
  const [programs, groups] = await Promise.all([
    readPrograms(db, dataset.datasetId, dataset.tables),
    db.group.findMany(),
  ]);
  for (const work of Object.keys(PLACES) as Work[]) {
    for (const agent of definition[PLACES[work]]) {
      if (agent.kind === 'anyone') continue;
      const member = dataset.roster.find(({ id }) => id === agent.id);
      const program = programs.find(({ id }) => id === agent.id);
      const found = { person: member, program, group: groups.find(({ id }) => id === agent.id) }[agent.kind];
      if (!found) throw new Refusal('invalid', await whyUnavailable(services, agent, work));
      const isAble =
        agent.kind === 'group' ||
        (member ? mayDo(member, work) : program?.does.some((does) => does === work));
      if (!isAble) throw new Refusal('invalid', `${found.name} cannot ${VERBS[work]} in this dataset.`);
    }
  }
}

/** The run that a definition would start now, or a refusal that says why there can be none. */
export async function draftJob(
  context: SignedInContext,
  dataset: DatasetState,
  definition: JobDefinition,
): Promise<LiveJob> {
  const { detectors, repairers, validators, sampling } = definition;
  if (detectors.length + repairers.length + validators.length === 0) {
    throw new Refusal('invalid', 'Choose who finds errors, who repairs them or who validates.');
  }
  if (sampling && validators.length === 0) throw new Refusal('invalid', 'Choose who validates the sample.');
  if (sampling && isDrawn(sampling) && detectors.length + repairers.length > 0) {
    throw new Refusal('invalid', 'A sample that is drawn at random needs a job with validators alone.');
  }
  await checkAgents(context, dataset, definition);
  const cells = await selectCells(context, dataset.tables, definition.cells);
  const cellCount = countCells(cells);
  if (cellCount === 0) throw new Refusal('invalid', 'A job needs at least one cell.');
  const excess = tooManyCells(definition, cellCount);
  if (excess) throw new Refusal('tooLarge', `${excess} Choose fewer, or add a detector.`);
  if (cellCount > MAX_CELLS_SUSPECTED)
    await refuseForeseenFlags(context, dataset.tables, { detectors, cells });
  return {
    ...definition,
    cells,
    id: 'draft',
    name: '',
    state: 'running',
    isStanding: false,
    starter: context.actor,
    programRuns: [],
    picks: new Map(),
  };
}
