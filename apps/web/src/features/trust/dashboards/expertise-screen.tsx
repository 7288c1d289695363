'use client';

import { percent } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import type { Output } from '@/server/calls';
import { query } from '@/ui/call';
import { SelectField } from '@/ui/fields';
import { Page, Placeholder } from '@/ui/page';
import { Pending } from '@/ui/states';
import { Table } from '@/ui/table';
import { Tabs } from '@/ui/tabs';
import { DownloadButton } from './download-button';
import { CellsLink, Footnote, NO_EVIDENCE, rangeOf, tallyOf } from './figures';
import { useDashboard } from './use-dashboard';

type Track = Output<'listExpertise'>[number];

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
const KIND_NAMES = Object.keys(KINDS) as (keyof typeof KINDS)[];

const MEASURES = [
  {
    value: 'quality',
    label: 'Quality',
    text: 'Quality is the part of a person’s own judged work that was right, with its 95% interval. A handful of verdicts is shown as a count, without colour.',
  },
  {
    value: 'share',
    label: 'Share of validated work',
    text: 'Share of validated work divides a person’s right work by all the column’s validated cells, so it also grows with how much they do.',
  },
] as const;
type Measure = (typeof MEASURES)[number]['value'];

function toneOf({ quality, isRanked }: Track, measure: Measure): string {
  if (!quality || !isRanked || measure === 'share') return 'bg-hover';
  if (quality.share >= 0.9) return 'bg-good-soft text-good';
  return quality.share >= 0.7 ? 'bg-warn-soft text-warn' : 'bg-bad-soft text-bad';
}

function Square({ track, measure }: { track?: Track; measure: Measure }) {
  if (!track?.quality) return <span className="block py-4 text-xs">{NO_EVIDENCE}</span>;
  const { userId, columnId, kind: work, quality, isRanked, shareOfValidated } = track;
  const [headline, note] =
    measure === 'share'
      ? [percent(shareOfValidated ?? 0), `${tallyOf(track)} right`]
      : [isRanked ? percent(quality.share) : tallyOf(track), rangeOf(quality)];
  return (
    <CellsLink
      of={
        work === 'validate'
          ? { show: 'opinions', userId, columnId }
          : { show: 'credits', userId, columnId, work }
      }
      title={`${tallyOf(track)} right`}
      className={clsx('block rounded-md px-2 py-1.5', toneOf(track, measure))}
    >
      <span className="font-medium">{headline}</span>
      <span className="block text-xs">{note}</span>
    </CellsLink>
  );
}

function Matrix({
  names,
  tracks,
  measure,
}: {
  names: Map<string, string>;
  tracks: Track[];
  measure: Measure;
}) {
  const { tables } = useDataset();
  const columns = [...new Map(tracks.map((track) => [track.columnId, track])).values()];
  return (
    <div className="overflow-x-auto">
      <Table
        keepsColumns
        className="w-auto! whitespace-nowrap"
        rows={[...names]}
        rowKey={([id]) => id}
        columns={[
          {
            title: 'Person',
            className: 'sticky left-0 w-44 max-w-44 bg-page font-medium',
            text: ([, name]) => name,
          },
          ...columns.map(({ columnId, columnTitle, tableName }) => ({
            title: (
              <>
                {tables.length > 1 && <span className="block truncate font-normal">{tableName}</span>}
                <span className="text-ink">{columnTitle}</span>
              </>
            ),
            hint: columnTitle,
            className: 'w-28 max-w-28 truncate text-center [td&]:p-1!',
            cell: ([id]: [string, string]) => (
              <Square
                track={tracks.find((one) => one.userId === id && one.columnId === columnId)}
                measure={measure}
              />
            ),
          })),
        ]}
      />
    </div>
  );
}

export function ExpertiseScreen() {
  const { id: datasetId } = useDataset();
  const [kind, setKind] = useQueryState('work', parseAsStringLiteral(KIND_NAMES).withDefault('repair'));
  const [measure, setMeasure] = useQueryState(
    'measure',
    parseAsStringLiteral(MEASURES.map(({ value }) => value)).withDefault('quality'),
  );
  const expertise = useDashboard('listExpertise');
  const team = useQuery(query('getTeam', { datasetId }));
  if (!expertise.data) return <Pending of={expertise} />;
  if (!team.data) return <Pending of={team} />;

  const tracks = expertise.data.filter((track) => track.kind === kind);
  const { text, role } = KINDS[kind];
  // Those with a record first, and then whoever is there for this work and has none yet.
  const names = new Map(
    tracks.toSorted((a, b) => a.name.localeCompare(b.name)).map(({ userId, name }) => [userId, name]),
  );
  for (const { id, name, isActive, roles, groupRoles } of team.data.people) {
    if (isActive && [...roles, ...groupRoles.map((held) => held.role)].includes(role)) names.set(id, name);
  }
  return (
    <Page
      title="Expertise"
      text="How each person’s work has been judged, column by column. It decides who is asked next."
      actions={
        <div className="flex items-center gap-2">
          <SelectField
            hideLabel
            label="Figure"
            className="w-48"
            value={measure}
            options={MEASURES}
            onChange={setMeasure}
          />
          <DownloadButton sheet="expertise" />
        </div>
      }
    >
      <Tabs
        label="Kind of work"
        value={kind}
        tabs={KIND_NAMES.map((value) => ({ value, title: KINDS[value].title }))}
        onChange={setKind}
      >
        {tracks.length === 0 ? (
          <Placeholder>No evidence yet. {text}</Placeholder>
        ) : (
          <div className="flex flex-col gap-4">
            <Matrix {...{ names, tracks, measure }} />
            <Footnote>
              {text} {MEASURES.find(({ value }) => value === measure)?.text}
            </Footnote>
          </div>
        )}
      </Tabs>
    </Page>
  );
}
