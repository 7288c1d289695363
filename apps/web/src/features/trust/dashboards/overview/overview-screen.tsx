'use client';

import { counted, figure } from '@emend/text/words';
import { CellsLink, NO_EVIDENCE, ScoreTile, Tile, Tiles } from '@/features/trust/dashboards/figures';
import { useDashboard } from '@/features/trust/dashboards/use-dashboard';
import { roughly } from '@/ui/figures';
import { Page } from '@/ui/page';
import { Pending } from '@/ui/states';
import { Audits } from './audits';
import { Culprits } from './culprits';

export function OverviewScreen() {
  const audits = useDashboard('getAudits');
  const blame = useDashboard('getCulprits');
  const workload = useDashboard('getWorkload');
  if (!blame.data) return <Pending of={blame} />;
  if (!audits.data) return <Pending of={audits} />;
  if (!workload.data) return <Pending of={workload} />;
  const latest = audits.data.find(({ errors }) => errors);
  const { openCount, openCellCount, uncoveredCount } = workload.data;
  return (
    <Page
      title="Overview"
      text="What is still wrong, and who or what is likely to be behind it. Every figure opens its cells."
    >
      <Tiles>
        <Tile
          title="Errors left, by the latest audit"
          note={
            latest?.errors
              ? `Likely ${figure(latest.errors.low)} to ${figure(latest.errors.high)}, in ${counted(latest.size, 'cell')}`
              : 'Only a random audit can tell'
          }
        >
          {latest?.errors ? (
            <CellsLink of={{ show: 'audit', jobRunId: latest.jobRunId }}>
              About {roughly(latest.errors.estimate)}
            </CellsLink>
          ) : (
            NO_EVIDENCE
          )}
        </Tile>
        <ScoreTile title="Work judged right" score={blame.data.overall} of={{ show: 'outcomes' }} />
        <Tile
          title="Open tasks"
          note={
            openCount > 0 &&
            `On ${counted(openCellCount, 'cell')}${uncoveredCount > 0 ? `, with ${counted(uncoveredCount, 'task')} uncovered` : ''}`
          }
        >
          <CellsLink of={{ show: 'open' }}>{figure(openCount)}</CellsLink>
        </Tile>
      </Tiles>
      <Culprits {...blame.data} />
      <Audits audits={audits.data} />
    </Page>
  );
}
