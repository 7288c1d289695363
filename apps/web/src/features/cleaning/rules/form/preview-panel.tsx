import { figure } from '@emend/text/words';
import type { ReactNode } from 'react';
import { UntouchedNotice, Verdict, type Violations } from '@/features/cleaning/rules/verdict';
import { CellText } from '@/ui/cell/cell-text';
import { OutcomePanel } from '@/ui/outcome-panel';
import type { useSettledQuery } from '@/ui/use-settled-query';

function Examples({ violations: { columns, rows } }: { violations: Violations }) {
  if (rows.length === 0) return null;
  return (
    <section aria-label="Examples">
      <h4 className="eyebrow mb-2">Examples</h4>
      <ul className="rounded-lg border bg-page">
        {rows.map(({ row, cells, reason }) => (
          <li key={row} className="wrap-anywhere border-b px-3 py-2 last:border-b-0">
            <div className="flex justify-between gap-3">
              <p className="flex min-w-0 flex-wrap gap-x-3">
                {cells.map(({ columnId, value }, place) => (
                  <span key={columnId}>
                    {cells.length > 1 && <span className="mr-1 text-muted">{columns[place].title}</span>}
                    <span className="font-medium">
                      <CellText value={value} />
                    </span>
                  </span>
                ))}
              </p>
              <span className="whitespace-nowrap text-muted text-xs tabular-nums leading-5">
                Row {figure(row + 1)}
              </span>
            </div>
            <p className="text-muted text-xs">{reason}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function PreviewPanel(props: {
  /** What the form still lacks. */
  lack: string | undefined;
  preview: ReturnType<typeof useSettledQuery<'previewRule'>>;
  children: ReactNode;
}) {
  const { lack, preview, children } = props;
  const { data, isCurrent } = preview;
  return (
    <OutcomePanel
      title="Preview"
      working={!lack && !isCurrent && 'Checking…'}
      request={preview}
      buttons={children}
      lead={
        lack ? (
          <p className="text-muted">{lack} The rows that break the rule then appear here.</p>
        ) : (
          <p className="wrap-anywhere">{data?.sentence}</p>
        )
      }
    >
      {data && (
        <>
          <Verdict violations={data.violations} kind={data.kind} />
          <UntouchedNotice titles={data.untouchedColumns} />
          <Examples violations={data.violations} />
        </>
      )}
    </OutcomePanel>
  );
}
