import { useCases } from '@emend/core';
import { ALL_ROLES } from '@emend/core/permissions';
import { z } from 'zod';
import {
  authorOf,
  confidence,
  count,
  endpoint,
  inCell,
  inTable,
  person,
  time,
  version,
  withCreatedAt,
  written,
} from '../fields';
import type { Section } from '../http/endpoint';
import { cutPage, listOf, pageOf, paging } from '../paging';

const made = {
  version,
  author: person.describe('Of a program’s work, the person who set it off.'),
  role: z.enum(ALL_ROLES),
  createdAt: time,
  note: z.string().nullable(),
  isUndone: z.boolean(),
};

const changeset = z
  .object({
    ...made,
    kind: z.enum([
      'import',
      'label',
      'edit',
      'review',
      'undo',
      'report',
      'verdict',
      'program',
      'settings',
      'link',
      'step',
    ]),
    summary: z.string(),
    cellCount: count,
  })
  .meta({ id: 'Changeset' });

const factor = z
  .object({ role: z.enum(['detector', 'repairer', 'rule', 'resource', 'validator']), name: z.string() })
  .meta({ id: 'Factor', description: 'A person, program, rule or table that had a hand in it.' });

const decision = z
  .object({
    ...made,
    kind: z.enum([
      'flagged',
      'proposed',
      'applied',
      'rejected',
      'confirmed',
      'reported',
      'overturned',
      'returned',
      'withdrawn',
      'undone',
      'reloaded',
    ]),
    value: z.string().describe('The one that it is about.'),
    isByProgram: z.boolean(),
    confidence: confidence.nullable(),
    reason: z.string().nullable(),
    factors: z.array(factor),
  })
  .meta({ id: 'Decision' });

const evidence = z.object({ rowCount: count, personNames: z.array(z.string()) });

const provenance = z
  .object({
    before: z.string(),
    after: z.string(),
    factors: z.array(factor),
    labels: evidence
      .nullable()
      .describe('The labelled rows that a program had learnt from, and whose they are.'),
    cellsRead: evidence
      .nullable()
      .describe('The other rows that it was taken from, and who vouched for them.'),
    verdicts: z.array(
      z.object({
        version,
        author: person,
        isRight: z.boolean(),
        isInspected: z.boolean().describe('This very cell was looked at, and not only its pattern.'),
      }),
    ),
  })
  .meta({ id: 'Provenance' });

const showEvidence = (found: { rowCount: number; people: string[] } | null) =>
  found && { ...found, personNames: found.people };

export const history: Section = {
  name: 'History and provenance',
  description:
    'Each write is a changeset, which makes a new version of its table. Nothing is ever overwritten.',
  endpoints: [
    endpoint({
      id: 'listChangesets',
      route: 'GET /tables/{tableId}/changesets',
      summary: 'List changesets',
      description: 'Newest first.',
      params: { ...inTable, ...paging(version) },
      answer: listOf(changeset),
      async run(context, { tableId, ...page }) {
        const { changesets, next } = await useCases.listChangesets(context, {
          tableId,
          before: page.cursor?.[0],
        });
        const items = changesets.map((found) => ({
          ...withCreatedAt(found),
          author: authorOf(found),
          isUndone: found.undoneBy !== null,
        }));
        return cutPage({ items, hasMore: next !== null }, page, ({ version }) => [version]);
      },
    }),
    endpoint({
      id: 'undoChangeset',
      route: 'POST /tables/{tableId}/changesets/{version}/undo',
      summary: 'Undo a changeset',
      description: 'One of your own, or anyone’s if you are an admin. All later work is kept.',
      params: { ...inTable, version },
      answer: written,
      run: (context, { tableId, version, writeId }) =>
        useCases.undoChangeset(context, { tableId, version, idempotencyKey: writeId }),
    }),
    endpoint({
      id: 'redoChangeset',
      route: 'POST /tables/{tableId}/changesets/{version}/redo',
      summary: 'Redo a changeset that was undone',
      description:
        'One that you undid, or any if you are an admin. It takes its old place, so all later work is kept.',
      params: { ...inTable, version },
      answer: written,
      run: (context, { tableId, version, writeId }) =>
        useCases.redoChangeset(context, { tableId, version, idempotencyKey: writeId }),
    }),
    endpoint({
      id: 'listDecisions',
      route: 'GET /tables/{tableId}/rows/{row}/cells/{column}/decisions',
      summary: 'List a cell’s decisions',
      description: 'Newest first: what each changeset said of it, and why.',
      params: { ...inCell, ...paging(version) },
      answer: listOf(decision),
      async run(context, { tableId, row, column, ...page }) {
        const { history } = await useCases.getCell(context, { tableId, row, columnId: column });
        const all = history.map((found) => ({ ...withCreatedAt(found), author: authorOf(found) }));
        return pageOf(all, page, ({ version }) => [version], 'descending');
      },
    }),
    endpoint({
      id: 'getProvenance',
      route: 'GET /tables/{tableId}/rows/{row}/cells/{column}/provenance',
      summary: 'See where a cell’s repair came from',
      params: inCell,
      answer: z.object({
        provenance: provenance
          .nullable()
          .describe('Of its repair, or else a job’s newest proposal. Null if it has neither.'),
      }),
      async run(context, { tableId, row, column }) {
        const found = await useCases.getProvenance(context, { tableId, row, columnId: column });
        return {
          provenance: found && {
            ...found,
            labels: showEvidence(found.labels),
            cellsRead: showEvidence(found.cellsRead),
            verdicts: found.validators.map(({ name, inspection, ...verdict }) => ({
              ...verdict,
              author: { id: verdict.authorId, name },
              isInspected: inspection === 'inspected',
            })),
          },
        };
      },
    }),
  ],
};
