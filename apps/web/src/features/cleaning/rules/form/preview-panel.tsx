import { figure } from '@emend/text/words';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { UntouchedNotice, Verdict, type Violations } from '@/features/cleaning/rules/verdict';
import { CellText } from '@/ui/cell/cell-text';
import { Scroller } from '@/ui/scroller';
import { Notice, Spinner } from '@/ui/states';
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

/** Stands beside the form, with its buttons beneath, so that nobody saves a rule without seeing what it finds. */
export function PreviewPanel(props: {
  /** What the form still lacks. */
  lack: string | undefined;
  preview: ReturnType<typeof useSettledQuery<'previewRule'>>;
  children: ReactNode;
}) {
  const { lack, preview, children } = props;
  const { data, error, isCurrent } = preview;
  const isWorking = !lack && !isCurrent;
  return (
    <aside
      aria-label="Preview"
      aria-busy={isWorking}
      className="flex w-md shrink-0 flex-col border-l bg-panel"
    >
      <Scroller className="flex flex-1 flex-col gap-1 px-6 py-8">
        <div className="flex h-7 shrink-0 items-center justify-between">
          <h3 className="font-semibold text-base">Preview</h3>
          <p role="status" className="flex items-center gap-1.5 text-muted text-xs">
            {isWorking && (
              <>
                <Spinner />
                Checking…
              </>
            )}
          </p>
        </div>
        {lack && <p className="text-muted">{lack} The rows that break the rule then appear here.</p>}
        {error && <Notice tone="bad">{error.message}</Notice>}
        {data && (
          <div
            aria-busy={isWorking}
            className={clsx('flex flex-col gap-4 transition-opacity', isWorking && 'opacity-40')}
          >
            <p className="wrap-anywhere">{data.sentence}</p>
            <Verdict violations={data.violations} kind={data.kind} />
            <UntouchedNotice titles={data.untouchedColumns} />
            <Examples violations={data.violations} />
          </div>
        )}
      </Scroller>
      <div className="flex justify-end gap-2 border-t px-6 py-3">{children}</div>
    </aside>
  );
}
