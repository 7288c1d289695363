import { describeSelection } from '../../access/team/selection';
import { readPrograms } from '../../cleaning/factors/read-programs';
import type { Job } from '../../generated/client';
import type { Transaction } from '../../platform/services/database';
import type { TableHead } from '../../platform/table/head';
import { type AgentChoice, definitionSchema } from './definition';

/** Puts jobs into words. `tables` are as the reader may see them. */
export async function jobDescriber(db: Transaction, datasetId: string, tables: readonly TableHead[]) {
  const [person, group, program] = await Promise.all([
    db.user.findMany(),
    db.group.findMany(),
    readPrograms(db, datasetId, tables),
  ]);
  const nameOf = (agent: AgentChoice) =>
    agent.kind === 'anyone'
      ? 'Anyone'
      : ({ person, group, program }[agent.kind].find(({ id }) => id === agent.id)?.name ??
        `A former ${agent.kind}`);
  const named = (place: readonly AgentChoice[]) =>
    place.map((agent) => ({ kind: agent.kind, name: nameOf(agent) }));
  return ({ id, name, isStanding, ...job }: Job) => {
    const { cells, detectors, repairers, validators, budget, strategy, sampling } = definitionSchema.parse(
      job.definition,
    );
    return {
      id,
      name,
      isStanding,
      budget,
      strategy,
      sampling: sampling ?? null,
      cells: isStanding
        ? ['Whatever no other job takes']
        : cells.flatMap((selection) =>
            tables
              .filter(({ id }) => id === selection.tableId)
              .map((table) => describeSelection(selection, table)),
          ),
      detectors: named(detectors),
      repairers: named(repairers),
      validators: named(validators),
    };
  };
}
