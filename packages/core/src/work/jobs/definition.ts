import { z } from 'zod';
import { selectionSchema } from '../../access/team/selection';
import { LABEL_GOAL } from '../../platform/runs/methods';
import { viewSchema } from '../../platform/table/view';
import { samplingSchema } from '../picks/sampling';

const agentSchema = z.discriminatedUnion('kind', [
  /** The paper's `*`: Emend chooses among the people who hold the role. */
  z.object({ kind: z.literal('anyone') }),
  z.object({ kind: z.enum(['person', 'group', 'program']), id: z.string().max(200) }),
]);

const placeSchema = z.array(agentSchema).max(200).default([]);

/** ⟨C, D, R, V⟩. Stored, so fields may be added but not changed. */
export const definitionSchema = z.object({
  /** A selection may be narrowed to the rows of a view from the grid. */
  cells: z.array(selectionSchema.extend({ view: viewSchema.omit({ sort: true }).optional() })).max(50),
  detectors: placeSchema,
  repairers: placeSchema,
  validators: placeSchema,
  budget: z
    .object({
      /** For each kind of task. */
      people: z.int().min(1, 'A budget of people is at least 1.').optional(),
      money: z.number().nonnegative('A budget cannot be negative.').optional(),
      minutes: z.number().nonnegative('A budget cannot be negative.').optional(),
    })
    .default({}),
  /** Where programs and people could repair the same cell: people have the last word, or only what is left. */
  strategy: z.enum(['quality', 'cost']).default('quality'),
  sampling: samplingSchema.optional(),
  /** How many rows of each table must be labelled before a program that learns is asked. */
  labelRows: z.int().min(0).max(500, 'Ask for at most 500 labelled rows.').default(LABEL_GOAL),
});

export type JobDefinition = z.output<typeof definitionSchema>;
export type AgentChoice = z.output<typeof agentSchema>;

export const PLACES = { detect: 'detectors', repair: 'repairers', validate: 'validators' } as const;
export type Work = keyof typeof PLACES;

export const programsIn = (place: readonly AgentChoice[]): string[] => [
  ...new Set(place.flatMap((agent) => (agent.kind === 'program' ? agent.id : []))),
];

export const hasPeople = (place: readonly AgentChoice[]): boolean =>
  place.some(({ kind }) => kind !== 'program');

export const ANYONE: AgentChoice[] = [{ kind: 'anyone' }];
