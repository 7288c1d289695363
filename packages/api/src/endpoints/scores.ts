import { useCases } from '@emend/core';
import { z } from 'zod';
import { column, count, endpoint, id, inDataset, person, time, withColumn } from '../fields';
import type { Section } from '../http/endpoint';
import { listOf, pageOf, paging } from '../paging';

const scope = {
  ...inDataset,
  jobId: id.optional().describe('Only this job’s work.'),
  from: time.optional().describe('Only from this time on, in UTC.'),
  to: time.optional().describe('Only before this time.'),
};

const score = z
  .object({
    judgedCount: count,
    quality: z
      .object({ share: z.number(), low: z.number(), high: z.number() })
      .nullable()
      .describe('The share that was right, with its 95% interval. Null if nothing has been judged.'),
  })
  .meta({ id: 'Score' });

type Tally = { judged: number; quality: z.input<typeof score>['quality'] };

const showScore = ({ judged, quality }: Tally) => ({ judgedCount: judged, quality });

const reliability = z
  .object({
    id: z.int(),
    kind: z.enum(['person', 'program', 'rule', 'resource']),
    name: z.string(),
    personId: z.string().nullable(),
    ruleId: id.nullable().describe('Of a rule that someone wrote. Each of its versions is listed apart.'),
    isSuspended: z.boolean(),
    flagCount: count,
    repairCount: count,
    score: score.describe('Of all that it had a hand in.'),
    detectScore: score,
    repairScore: score,
  })
  .meta({ id: 'Reliability' });

const expertise = z
  .object({ person, column, work: z.enum(['detect', 'repair', 'validate']), score })
  .meta({ id: 'Expertise' });

const validator = z
  .object({
    person,
    verdictCount: count,
    score: score.describe('Estimated from the cells that others have judged too.'),
  })
  .meta({ id: 'ValidatorScore' });

export const scores: Section = {
  name: 'Scores',
  description: 'For managers and admins. These are the dashboards’ figures, which come from verdicts.',
  endpoints: [
    endpoint({
      id: 'listReliability',
      route: 'GET /datasets/{datasetId}/scores/reliability',
      summary: 'List how reliable each source is',
      description: 'Every person, program, rule and table behind a flag or a repair.',
      params: { ...scope, ...paging(z.int()) },
      answer: listOf(reliability),
      async run(context, input) {
        const all = (await useCases.getReliability(context, input)).sources.map((source) => ({
          ...source,
          personId: source.userId,
          score: showScore(source.score),
          detectScore: showScore(source.detect),
          repairScore: showScore(source.repair),
        }));
        return pageOf(all, input, ({ id }) => [id]);
      },
    }),
    endpoint({
      id: 'listExpertise',
      route: 'GET /datasets/{datasetId}/scores/expertise',
      summary: 'List people’s expertise',
      description: 'For each person, column and kind of work that has been judged.',
      params: { ...scope, ...paging(z.string(), column, z.string()) },
      answer: listOf(expertise),
      async run(context, input) {
        const all = (await useCases.listExpertise(context, input)).map((record) => ({
          ...withColumn(record),
          person: { id: record.userId, name: record.name },
          work: record.kind,
          score: showScore(record),
        }));
        return pageOf(all, input, ({ person, column, work }) => [person.id, column, work]);
      },
    }),
    endpoint({
      id: 'listValidatorScores',
      route: 'GET /datasets/{datasetId}/scores/validators',
      summary: 'List validators’ accuracy',
      params: { ...scope, ...paging(z.string()) },
      answer: listOf(validator),
      async run(context, input) {
        const all = (await useCases.getValidators(context, input)).map(
          ({ userId, name, verdictCount, score }) => ({
            person: { id: userId, name },
            verdictCount,
            score: showScore(score),
          }),
        );
        return pageOf(all, input, ({ person }) => [person.id]);
      },
    }),
  ],
};
