import { counted } from '@emend/text/words';
import { Notice } from '@/ui/states';
import { Table } from '@/ui/table';
import { describeDrift } from './describe-drift';
import type { Comparison } from './use-loads';

/** What the recipe did to a file, and how the file is unlike those before it. */
export function LoadReport({ comparison: { recipe, drift } }: { comparison: Comparison }) {
  const { steps, fixedCount } = recipe;
  return (
    <>
      {drift.length > 0 && (
        <Notice tone="warn">
          <p className="font-medium">This file is unlike the earlier ones</p>
          <ul aria-label="Drift" className="list-disc pl-5">
            {[...new Set(drift.map(describeDrift))].map((words) => (
              <li key={words}>{words}</li>
            ))}
          </ul>
        </Notice>
      )}
      {steps.length > 0 && (
        <div>
          <p className="eyebrow mb-1">Fixed by the recipe: {counted(fixedCount, 'cell')}</p>
          <Table
            label="Fixed by the recipe"
            rows={steps}
            rowKey={({ id }) => id}
            columns={[
              { title: 'Step', className: 'wrap-anywhere', cell: ({ title }) => title },
              { title: 'Fixed', figure: (step) => step.fixedCount },
              steps.some((step) => step.proposedCount > 0) && {
                title: 'Proposed',
                figure: (step) => step.proposedCount,
              },
              steps.some((step) => step.failureCount > 0) && {
                title: 'Flagged',
                figure: (step) => step.failureCount,
              },
            ]}
          />
        </div>
      )}
    </>
  );
}
