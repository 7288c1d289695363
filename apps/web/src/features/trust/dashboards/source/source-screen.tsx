'use client';

import { figure } from '@emend/text/words';
import { Undo2 } from 'lucide-react';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { CellList, useFigureCells } from '@/features/trust/dashboards/cells/cell-list';
import { TrendChart } from '@/features/trust/dashboards/charts/trend-chart';
import { ScoreTile, Tiles } from '@/features/trust/dashboards/figures';
import { chanceOf, Evidence } from '@/features/trust/dashboards/overview/culprits';
import { ValidatorTable } from '@/features/trust/dashboards/reliability/validator-table';
import { KINDS, WHY_WITHHELD } from '@/features/trust/dashboards/source-name';
import { useDashboard } from '@/features/trust/dashboards/use-dashboard';
import type { Output } from '@/server/calls';
import { DialogButton } from '@/ui/dialog-button';
import { Link } from '@/ui/link';
import { Page, Section } from '@/ui/page';
import { Notice, Pending } from '@/ui/states';
import { Tabs } from '@/ui/tabs';
import { CheckButton } from './check-button';
import { SuspendButton } from './suspend-button';
import { UndoDialog } from './undo-dialog';

type Source = Output<'getSource'>;

function Actions({ source }: { source: Source }) {
  return (
    <>
      <CheckButton source={source} strategy="isolate" />
      <CheckButton source={source} strategy="again" />
      <SuspendButton source={source} />
      <DialogButton dialog={(close) => <UndoDialog source={source} onClose={close} />}>
        <Undo2 />
        Undo {source.kind === 'person' ? 'their' : 'its'} repairs
      </DialogButton>
    </>
  );
}

const LISTS = {
  judged: { title: 'Judged', of: { show: 'outcomes' }, size: ({ score }: Source) => score.judged },
  wrong: {
    title: 'Judged wrong',
    of: { show: 'outcomes', isRight: false },
    size: ({ score }: Source) => score.judged - score.correct,
  },
  repairs: { title: 'Repairs', of: { show: 'repairs' }, size: ({ repairCount }: Source) => repairCount },
  flags: { title: 'Flags', of: { show: 'flags' }, size: ({ flagCount }: Source) => flagCount },
} as const;
const LIST_NAMES = Object.keys(LISTS) as (keyof typeof LISTS)[];

function Cells({ source }: { source: Source }) {
  const [chosen, setList] = useQueryState('list', parseAsStringLiteral(LIST_NAMES));
  const list = chosen ?? LIST_NAMES.find((name) => LISTS[name].size(source) > 0) ?? 'judged';
  const cells = useFigureCells({ ...LISTS[list].of, factorId: source.id });
  const tabs = LIST_NAMES.map((value) => ({
    value,
    title: LISTS[value].title,
    badge: figure(LISTS[value].size(source)),
  }));
  return (
    <Section title="Cells">
      <Tabs
        label="Cells"
        value={list}
        tabs={tabs}
        onChange={(value) => Promise.all([setList(value), cells.pages.restart()])}
      >
        <CellList {...cells} />
      </Tabs>
    </Section>
  );
}

function Validating({ userId }: { userId: string }) {
  const hasValidated = useDashboard('getValidators').data?.some((validator) => validator.userId === userId);
  return (
    hasValidated && (
      <Section title="As a validator">
        <ValidatorTable userId={userId} />
      </Section>
    )
  );
}

/** One program, rule or person: the record, the cells behind it, and what an admin can do about it. */
export function SourceScreen({ factorId }: { factorId: number }) {
  const { can, href } = useDataset();
  const status = useDashboard('getSource', { factorId });
  const blame = useDashboard('getCulprits');
  const source = status.data;
  if (!source) return <Pending of={status} />;
  const { kind, score } = source;
  const culprit = blame.data?.culprits.find(({ id }) => id === source.id);
  const about = [
    source.isLearned ? 'Rule learned by a program' : KINDS[kind].title,
    source.tableName,
    source.isRetired && 'Retired',
    source.isWithheld && WHY_WITHHELD,
  ];
  return (
    <Page
      title={source.name}
      text={
        <>
          {about.filter(Boolean).join(' · ')}
          {source.ruleId && (
            <>
              {' · '}
              <Link href={`${href}/rules/${source.ruleId}`} className="text-accent underline">
                Open the rule
              </Link>
            </>
          )}
        </>
      }
      actions={can.includes('manage') ? <Actions source={source} /> : <SuspendButton source={source} />}
    >
      <div className="flex flex-col gap-3">
        {source.isSuspended && (
          <Notice tone="warn">
            Suspended:{' '}
            {kind === 'person'
              ? 'they can only read this dataset'
              : 'new flags and repairs that rest on it are dropped'}
            . Earlier work stays until it is undone.
          </Notice>
        )}
        {culprit && (
          <Notice tone={culprit.probability >= 0.5 ? 'warn' : 'info'}>
            <span className="font-medium">Chance of being at fault: {chanceOf(culprit.probability)}.</span>{' '}
            <Evidence culprit={culprit} />
          </Notice>
        )}
        <Tiles>
          <ScoreTile title="Quality" score={score} of={{ show: 'outcomes', factorId }} />
          <ScoreTile
            title="Finding errors"
            score={source.detect}
            of={{ show: 'credits', factorId, work: 'detect' }}
          />
          {kind !== 'rule' && (
            <ScoreTile
              title="Repairing"
              score={source.repair}
              of={{ show: 'credits', factorId, work: 'repair' }}
            />
          )}
        </Tiles>
        <TrendChart trend={source.trend} factorId={factorId} />
      </div>
      {source.userId && <Validating userId={source.userId} />}
      <Cells source={source} />
    </Page>
  );
}
