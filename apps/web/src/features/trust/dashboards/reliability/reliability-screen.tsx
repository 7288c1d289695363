'use client';

import { parseAsStringLiteral, useQueryState } from 'nuqs';
import { TrendChart } from '@/features/trust/dashboards/charts/trend-chart';
import { DownloadButton } from '@/features/trust/dashboards/download-button';
import { Footnote } from '@/features/trust/dashboards/figures';
import { useDashboard } from '@/features/trust/dashboards/use-dashboard';
import { Page, Placeholder } from '@/ui/page';
import { Pending } from '@/ui/states';
import { Tabs } from '@/ui/tabs';
import { SourceTable } from './source-table';
import { ValidatorTable } from './validator-table';

const GROUPS = {
  all: { title: 'All', kinds: ['program', 'rule', 'resource', 'person'] },
  programs: { title: 'Programs', kinds: ['program'] },
  rules: { title: 'Rules and references', kinds: ['rule', 'resource'] },
  people: { title: 'People', kinds: ['person'] },
  validators: { title: 'Validators', kinds: [] as string[] },
};
const GROUP_NAMES = Object.keys(GROUPS) as (keyof typeof GROUPS)[];

export function ReliabilityScreen() {
  const [group, setGroup] = useQueryState('of', parseAsStringLiteral(GROUP_NAMES).withDefault('all'));
  const reliability = useDashboard('getReliability');
  if (!reliability.data) return <Pending of={reliability} />;
  const { overall, sources } = reliability.data;
  const shown = sources.filter(({ kind }) => GROUPS[group].kinds.includes(kind));
  return (
    <Page
      title="Reliability"
      text="How the work of each program, rule and person has been judged, the least reliable first."
      actions={<DownloadButton sheet={group === 'validators' ? group : 'reliability'} />}
    >
      <TrendChart trend={overall.trend} />
      <Tabs
        label="Whose work"
        value={group}
        tabs={GROUP_NAMES.map((value) => ({ value, title: GROUPS[value].title }))}
        onChange={setGroup}
      >
        <div className="flex flex-col gap-4">
          {group === 'validators' && <ValidatorTable />}
          {group !== 'validators' && shown.length === 0 && (
            <Placeholder>No evidence yet. Flags and repairs show here as they are made.</Placeholder>
          )}
          {shown.length > 0 && (
            <>
              <SourceTable sources={shown} />
              <Footnote>
                Quality is the share judged right of all that one had a hand in, with its 95% interval.
                Finding asks only whether the old value was wrong, and repairing only whether the new one is
                right.
              </Footnote>
            </>
          )}
        </div>
      </Tabs>
    </Page>
  );
}
