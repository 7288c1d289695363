'use client';

import { useQuery } from '@tanstack/react-query';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import { query } from '@/client/call';
import { figure, percent } from '@/controls/figures';
import { Page, Placeholder } from '@/controls/page';
import { Pending } from '@/controls/states';
import { Tabs } from '@/controls/tabs';
import { useDataset } from '@/datasets/dataset-shell';
import type { Output } from '@/server/calls';

type Score = Output<'listExpertise'>[number];

const KINDS = {
  repair: { title: 'Repairing', text: 'A repair counts once someone else has judged it.', role: 'curator' },
  detect: {
    title: 'Reporting',
    text: 'A report counts once a validator has said whether the value was wrong.',
    role: 'dataUser',
  },
  validate: {
    title: 'Validating',
    text: 'A verdict counts once someone else has judged the same cell.',
    role: 'validator',
  },
} as const;

type Kind = keyof typeof KINDS;
const KIND_NAMES = Object.keys(KINDS) as Kind[];

const NO_EVIDENCE = <span className="text-muted">No evidence</span>;

function Quality({ share, low, high }: NonNullable<Score['quality']>) {
  return (
    <span className="flex items-center gap-3">
      <span className="w-9 text-right font-medium">{percent(share)}</span>
      <span aria-hidden="true" className="relative h-1.5 w-32 shrink-0 rounded-full bg-line">
        <span
          className="absolute inset-y-0 rounded-full bg-accent/35"
          style={{ left: `${100 * low}%`, right: `${100 * (1 - high)}%` }}
        />
        <span
          className="absolute -top-0.5 -ml-1.25 size-2.5 rounded-full bg-accent"
          style={{ left: `${100 * share}%` }}
        />
      </span>
      <span className="whitespace-nowrap text-muted text-xs">
        {percent(low)} to {percent(high)}
      </span>
    </span>
  );
}

function PersonRows({ name, scores, namesTable }: { name: string; scores: Score[]; namesTable: boolean }) {
  const nameCell = (
    <td rowSpan={scores.length || 1} className="w-1/4 max-w-0 truncate align-top font-medium">
      {name}
    </td>
  );
  if (scores.length === 0) {
    return (
      <tr>
        {nameCell}
        <td colSpan={4}>{NO_EVIDENCE}</td>
      </tr>
    );
  }
  return scores.map((score, index) => (
    <tr key={score.columnId}>
      {index === 0 && nameCell}
      <td className="w-1/4 max-w-0 truncate">
        {namesTable && <span className="text-muted">{score.tableName} › </span>}
        {score.columnTitle}
      </td>
      <td className="whitespace-nowrap text-right">
        {figure(score.correct)} of {figure(score.judged)}
      </td>
      <td>{score.quality ? <Quality {...score.quality} /> : NO_EVIDENCE}</td>
      <td className="text-right">{score.quality ? percent(score.shareOfValidated ?? 0) : '–'}</td>
    </tr>
  ));
}

export function ExpertiseScreen() {
  const { id: datasetId, tables } = useDataset();
  const [kind, setKind] = useQueryState('work', parseAsStringLiteral(KIND_NAMES).withDefault('repair'));
  const expertise = useQuery({ ...query('listExpertise', { datasetId }), refetchInterval: 5000 });
  const team = useQuery(query('getTeam', { datasetId }));
  if (!expertise.data) return <Pending of={expertise} />;
  if (!team.data) return <Pending of={team} />;

  const scores = expertise.data.filter((score) => score.kind === kind);
  const { text, role } = KINDS[kind];
  // Those with a record first, and then whoever is there for this work and has none yet.
  const names = new Map(scores.map(({ userId, name }) => [userId, name]));
  for (const { id, name, isActive, roles, groupRoles } of team.data.people) {
    const held = [...roles, ...groupRoles.map(({ role }) => role)];
    if (isActive && held.includes(role)) names.set(id, name);
  }
  return (
    <Page
      title="Expertise"
      text="How each person’s work has been judged, column by column. It decides who is asked next."
    >
      <Tabs
        label="Kind of work"
        value={kind}
        tabs={KIND_NAMES.map((value) => ({ value, title: KINDS[value].title }))}
        onChange={setKind}
      >
        {names.size === 0 ? (
          <Placeholder>No evidence yet. {text}</Placeholder>
        ) : (
          <>
            <table className="list-table">
              <thead>
                <tr className="whitespace-nowrap">
                  <th>Person</th>
                  <th>Column</th>
                  <th className="text-right">Judged right</th>
                  <th>Quality, and its likely range</th>
                  <th className="text-right">Share of validated work</th>
                </tr>
              </thead>
              <tbody>
                {[...names].map(([id, name]) => (
                  <PersonRows
                    key={id}
                    name={name}
                    scores={scores.filter(({ userId }) => userId === id)}
                    namesTable={tables.length > 1}
                  />
                ))}
              </tbody>
            </table>
            <p className="mt-4 max-w-2xl text-muted text-xs">
              {text} Quality is the part of a person’s own judged work that was right. Share of validated work
              divides their right work by everyone’s judged work, so it also grows with how much they do.
            </p>
          </>
        )}
      </Tabs>
    </Page>
  );
}
