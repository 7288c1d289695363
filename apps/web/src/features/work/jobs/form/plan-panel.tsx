import type { JobDefinition } from '@emend/core';
import type { ReactNode } from 'react';
import { describeCombination } from '@/features/work/jobs/combination';
import { OutcomePanel } from '@/ui/outcome-panel';
import type { useSettledQuery } from '@/ui/use-settled-query';
import { Plan } from './plan';

export type Planning = ReturnType<typeof useSettledQuery<'planJob'>>;

export function PlanPanel(props: { definition: JobDefinition; planning: Planning; children: ReactNode }) {
  const { definition, planning, children } = props;
  const { data, isCurrent } = planning;
  const meaning = describeCombination(definition);
  return (
    <OutcomePanel
      title="Plan"
      working={meaning !== null && !isCurrent && 'Working it out…'}
      request={planning}
      buttons={children}
      lead={
        meaning ?? (
          <p className="text-muted">
            Choose who finds errors, who repairs them or who validates. One of the three is enough, and the
            plan and its cost appear here.
          </p>
        )
      }
    >
      {data && <Plan of={data} strategy={definition.strategy} />}
    </OutcomePanel>
  );
}
