'use client';

import { RULE_KINDS } from '@emend/rules/schema';
import { ChevronLeft, Play } from 'lucide-react';
import { parseAsIndex, useQueryState } from 'nuqs';
import { useState } from 'react';
import { UntouchedNotice } from '@/features/cleaning/rules/verdict';
import { type ShownRule, WithRule } from '@/features/cleaning/rules/with-rule';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { Button, LinkButton } from '@/ui/button';
import { ConfirmDialog } from '@/ui/form-dialog';
import { Page, Section } from '@/ui/page';
import { Notice } from '@/ui/states';
import { Table } from '@/ui/table';
import { Time } from '@/ui/time';
import { useChange } from '@/ui/use-change';
import { Disputes } from './disputes';
import { RuleViolations } from './rule-violations';

function RuleActions({ rule: { id: ruleId, tableId, isRetired } }: { rule: ShownRule }) {
  const { href, can } = useDataset();
  const [isRetiring, setIsRetiring] = useState(false);
  const retire = useChange('retireRule', () => setIsRetiring(false));
  const restore = useChange('restoreRule');
  const canWrite = can.includes('writeRules');
  return (
    <>
      <LinkButton look="quiet" href={`${href}/rules?table=${tableId}`}>
        <ChevronLeft />
        All rules
      </LinkButton>
      {canWrite && isRetired && (
        <Button disabled={restore.isPending} onClick={() => restore.mutate({ ruleId })}>
          Restore
        </Button>
      )}
      {canWrite && !isRetired && (
        <>
          <Button onClick={() => setIsRetiring(true)}>Retire</Button>
          <LinkButton hotkey="e" href={`${href}/rules/${ruleId}/edit`}>
            Edit
          </LinkButton>
        </>
      )}
      {can.includes('manage') && !isRetired && (
        <LinkButton look="primary" href={`${href}/jobs/new?rule=${ruleId}`}>
          <Play />
          Run as a job
        </LinkButton>
      )}
      {isRetiring && (
        <ConfirmDialog
          title="Retire this rule?"
          action="Retire"
          onSubmit={() => retire.mutateAsync({ ruleId })}
          onClose={() => setIsRetiring(false)}
        >
          <p className="text-muted">
            It will no longer warn of edits or be used in jobs, and its open disputes are closed. The repairs
            that came of it stay. You can restore it later.
          </p>
        </ConfirmDialog>
      )}
    </>
  );
}

function Versions({ versions }: Pick<ShownRule, 'versions'>) {
  return (
    <Section title="Versions">
      <Table
        className="[&_td]:align-top"
        rows={versions}
        columns={[
          { title: 'Version', cell: ({ number }) => number },
          {
            title: 'Says',
            className: 'wrap-anywhere w-3/5',
            cell: ({ name, sentence }) => (
              <>
                {sentence}
                {name !== versions[0].name && name !== sentence && (
                  <p className="text-muted text-xs">Called “{name}”</p>
                )}
              </>
            ),
          },
          { title: 'By', cell: ({ author }) => author },
          { title: 'Saved', className: 'text-muted', figure: ({ at }) => <Time at={at} /> },
        ]}
      />
    </Section>
  );
}

export function RuleScreen({ ruleId }: { ruleId: string }) {
  const [asked, setPage] = useQueryState('page', parseAsIndex.withDefault(0));
  const page = Math.max(0, asked);
  const { stamp } = useDataset();
  return (
    <WithRule {...{ ruleId, page, stamp }}>
      {(rule, table) => (
        <Page
          title={rule.name}
          text={[
            rule.name === rule.sentence ? RULE_KINDS[rule.definition.kind] : rule.sentence,
            table.name,
            `by ${rule.author}`,
          ].join(' · ')}
          actions={<RuleActions rule={rule} />}
        >
          {rule.isRetired ? (
            <Notice tone="info">This rule is retired. It warns of nothing, and no job uses it.</Notice>
          ) : (
            <UntouchedNotice titles={rule.untouchedColumns} />
          )}
          {rule.disputes.length > 0 && <Disputes rule={rule} />}
          <RuleViolations key={rule.number} {...{ rule, page }} onPage={setPage} />
          <Versions versions={rule.versions} />
        </Page>
      )}
    </WithRule>
  );
}
