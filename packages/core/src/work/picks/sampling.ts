import { z } from 'zod';

/** Chosen a few at a time, so that each choice can use the verdicts before it. */
const ADAPTIVE = ['broad', 'isolate', 'doubtful'] as const;
/** Drawn at random, once: from all cells, from those that have a verdict, or from the repairs of one program, rule or person. */
const DRAWN = ['audit', 'second', 'again'] as const;

export const MAX_VERDICTS = 100_000;

/** Validators see only some cells. Repairs are then applied without waiting for them, except in protected columns. */
export const samplingSchema = z.object({
  strategy: z.enum([...ADAPTIVE, ...DRAWN]),
  verdicts: z
    .int()
    .min(1, 'Ask for at least one verdict.')
    .max(MAX_VERDICTS, 'Ask for at most 100,000 verdicts.'),
  /** Only repairs in which the program, rule or person behind this factor had a hand. */
  factorId: z.int32().optional(),
});

export type Sampling = z.infer<typeof samplingSchema>;

export const isDrawn = ({ strategy }: Sampling): boolean => DRAWN.some((drawn) => drawn === strategy);
