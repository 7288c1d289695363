'use client';

import { figure, percent } from '@emend/text/words';

import { useQueryState } from 'nuqs';
import { Bar, BarChart, CartesianGrid, XAxis, YAxis } from 'recharts';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { describeDrift } from '@/features/tables/reload/describe-drift';
import { ChartFrame, type Series, Tip } from '@/features/trust/dashboards/charts/chart-parts';
import { AXIS, GRID, MARGIN, SOFT_ACCENT } from '@/features/trust/dashboards/charts/chart-style';
import type { Output } from '@/server/calls';
import { SelectField } from '@/ui/fields';
import { Page, Section } from '@/ui/page';
import { Pending } from '@/ui/states';
import { DASH, Table } from '@/ui/table';
import { Time } from '@/ui/time';
import { DownloadButton } from './download-button';
import { useDashboard } from './use-dashboard';

type Load = Output<'getLoadQuality'>[number];
type Measure = Series & { readonly key: Extract<keyof Load, `${string}Count`> };

const ACCENT = 'var(--color-accent)';

const CHARTS: Record<string, Measure[]> = {
  'Cells to clean': [
    { key: 'fixedCount', name: 'Fixed by the recipe', colour: SOFT_ACCENT },
    { key: 'neededCount', name: 'Needed a person', colour: ACCENT },
  ],
  Rows: [{ key: 'rowCount', name: 'Rows', colour: ACCENT }],
  'Rules broken': [{ key: 'brokenCount', name: 'Rules broken', colour: ACCENT }],
  'Blank cells': [{ key: 'blankCount', name: 'Blank cells', colour: ACCENT }],
};

const dayAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const day = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'short' });

function LoadChart({ title, measures, loads }: { title: string; measures: Measure[]; loads: Load[] }) {
  return (
    <ChartFrame title={title} series={measures.length > 1 ? measures : []}>
      <BarChart responsive data={loads} margin={MARGIN} className="h-36 w-full">
        <CartesianGrid {...GRID} />
        <XAxis {...AXIS} dataKey="at" height={20} tickFormatter={(at) => day.format(new Date(at))} />
        <YAxis {...AXIS} width="auto" allowDecimals={false} tickFormatter={figure} />
        <Tip
          isBar
          describe={(load: Load) => [
            dayAndTime.format(new Date(load.at)),
            ...measures.map(({ key, name }) => `${name}: ${figure(load[key])}`),
          ]}
        />
        {measures.map(({ key, colour }) => (
          <Bar
            key={key}
            dataKey={key}
            fill={colour}
            stackId="load"
            maxBarSize={40}
            isAnimationActive={false}
          />
        ))}
      </BarChart>
    </ChartFrame>
  );
}

function Quality({ tableId }: { tableId: string }) {
  const status = useDashboard('getLoadQuality', { tableId });
  const loads = status.data;
  if (!loads) return <Pending of={status} />;
  return (
    <>
      {loads.length > 1 && (
        <div className="grid gap-4 md:grid-cols-2">
          {Object.entries(CHARTS).map(([title, measures]) => (
            <LoadChart key={title} {...{ title, measures, loads }} />
          ))}
        </div>
      )}
      <Section title="Each load" actions={<DownloadButton sheet="loads" input={{ tableId }} />}>
        <Table
          rows={loads.toReversed()}
          rowKey={({ version }) => version}
          empty="Nothing was loaded in this period."
          columns={[
            { title: 'Loaded', cell: ({ at }) => <Time at={at} /> },
            {
              title: 'How',
              className: 'whitespace-nowrap',
              cell: ({ isScheduled }) => (isScheduled ? 'On schedule' : 'By hand'),
            },
            { title: 'Rows', figure: ({ rowCount }) => rowCount },
            { title: 'Fixed by the recipe', figure: ({ fixedCount }) => fixedCount },
            { title: 'Needed a person', figure: ({ neededCount }) => neededCount },
            {
              title: 'Rules broken',
              figure: ({ brokenCount, ruleCount }) =>
                ruleCount > 0 ? `${brokenCount} of ${ruleCount}` : null,
            },
            { title: 'Blank', figure: ({ blankCount, cellCount }) => percent(blankCount / (cellCount || 1)) },
            {
              title: 'Drift',
              className: 'wrap-anywhere w-1/4',
              cell: ({ drift }) => drift.map(describeDrift).join(' ') || DASH,
            },
          ]}
        />
      </Section>
    </>
  );
}

export function LoadQualityScreen() {
  const { tables } = useDataset();
  const [chosen, choose] = useQueryState('table');
  const { id: tableId } = tables.find(({ id }) => id === chosen) ?? tables[0];
  const options = tables.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <Page
      title="Loads"
      text="Quality from load to load, as the recipe left each one, whatever the job."
      actions={
        tables.length > 1 && (
          <SelectField label="Table" hideLabel value={tableId} options={options} onChange={choose} />
        )
      }
    >
      <Quality tableId={tableId} />
    </Page>
  );
}
