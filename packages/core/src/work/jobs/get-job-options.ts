import { z } from 'zod';
import { authoriseDataset } from '../../access/authorise';
import { readPrograms } from '../../cleaning/factors/read-programs';
import { readHeads } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { isChosen, mayDo, readRoster } from '../routing/roster';
import { type AgentChoice, PLACES, type Work } from './definition';

const WORKS = Object.keys(PLACES) as Work[];

/** Whom and what a job can name, and for which places. */
export const getJobOptions = defineUseCase(
  z.object({ datasetId: field.id }),
  async (context, { datasetId }) => {
    const { db } = context;
    await authoriseDataset(context, datasetId, 'manage');
    const tables = await readHeads(context, datasetId);
    const roster = await readRoster(context, datasetId, tables);
    const staffedBy = (agent: AgentChoice) =>
      WORKS.filter((work) => roster.some((member) => isChosen(member, [agent], work)));
    const groups = await db.group.findMany({ orderBy: { name: 'asc' } });
    return {
      people: roster.map((member) => ({
        id: member.id,
        name: member.name,
        isAway: member.isAway,
        does: WORKS.filter((work) => mayDo(member, work)),
      })),
      groups: groups
        .map(({ id, name }) => ({ id, name, does: staffedBy({ kind: 'group', id }) }))
        .filter(({ does }) => does.length > 0),
      programs: await readPrograms(db, datasetId, tables),
    };
  },
);
