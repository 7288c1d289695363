import type { Ground, Obstacle, Placement } from '@emend/policy';
import type { Draft } from './draft-tasks';

const NOUNS = {
  repair: { role: 'curator', work: 'repairs' },
  validate: { role: 'validator', work: 'verdicts' },
};

const GROUNDS: Record<Ground, (role: string) => string> = {
  sentBack: () => 'Sent back to its author',
  onlyOne: (role) => `The only ${role} who can take it`,
  coverage: () => 'Lets the job cover the most cells within its limits',
  expertise: (role) => `The ${role} most likely to get it right`,
  otherColumns: () => 'Their equals in this column have a poorer record in others',
  cost: () => 'The lowest cost among equals',
  load: () => 'The lightest load among equals',
};

const OBSTACLES: Record<Obstacle, (role: string, column: string) => string> = {
  nobody: (role) => `The job has no ${role} to ask.`,
  hidden: (role, column) => `${column} is hidden from every ${role} in the job.`,
  unknown: (role, column) => `No ${role} in the job knows these cells of ${column}.`,
  ownWork: (role) => `It is the own work of every ${role} who could take it.`,
  declined: (role) => `Every ${role} who could take it has handed it back.`,
  capacity: (role) => `Every ${role} who could take it is away, suspended or has no room.`,
  people: () => 'The budget allows no further person.',
  money: () => 'The budget’s money is spent.',
  minutes: () => 'The budget’s minutes are spent.',
};

/** Why a task went to this person, or to nobody. It names the task's own column, and quotes no value. */
export function explain({ kind, columnTitle, formerReason }: Draft, placement: Placement): string {
  const { role, work } = NOUNS[kind];
  if (placement.person === null) return OBSTACLES[placement.obstacle](role, columnTitle);
  const { ground, isDeclared, tally } = placement;
  if (ground === 'sentBack' && formerReason) return formerReason;
  const evidence = [
    ...(isDeclared ? [`knows ${columnTitle}`] : []),
    ...(tally.judged > 0
      ? [`${tally.correct} of ${tally.judged} ${work} in ${isDeclared ? 'it' : columnTitle} held up`]
      : []),
  ];
  return `${GROUNDS[ground](role)}${evidence.length > 0 ? `: ${evidence.join(', and ')}` : ''}.`;
}
