import { percent } from '@emend/text/words';
import { TYPE_TITLES } from '@emend/values/settings';
import { ArrowRight } from 'lucide-react';
import type { Output } from '@/server/calls';
import { CellText } from '@/ui/cell/cell-text';
import { Loading, Notice } from '@/ui/states';

type Preview = Output<'previewFormat'>;

function Examples({ preview: { type, coverage, examples, error } }: { preview: Preview }) {
  if (type === 'text') {
    return (
      <p className="text-muted">
        Text is taken as it is written. Emend still tidies its spaces, case and spelling.
      </p>
    );
  }
  if (!coverage) return <Notice tone="warn">None of the values can be read as “{TYPE_TITLES[type]}”.</Notice>;
  if (error) return null;
  return (
    <>
      <ul className="grid grid-cols-[minmax(0,max-content)_auto_minmax(40%,1fr)] gap-x-3 gap-y-1.5">
        {examples.map(({ before, after }) => (
          <li key={before} className="col-span-3 grid grid-cols-subgrid items-center">
            <span title={before} className="truncate text-muted">
              <CellText value={before} />
            </span>
            <ArrowRight aria-label="becomes" className="size-3 text-muted" />
            {after === null ? (
              <span className="text-warn">Cannot be read</span>
            ) : (
              <span title={after} className="truncate">
                {after === before ? (
                  <span className="text-muted">Stays as it is</span>
                ) : (
                  <CellText value={after} />
                )}
              </span>
            )}
          </li>
        ))}
      </ul>
      <p className="mt-auto pt-2 text-muted text-xs">
        {coverage === 1 ? 'All' : percent(coverage)} of the values in a sample can be read as “
        {TYPE_TITLES[type]}”.
      </p>
    </>
  );
}

/** What a type and a style make of a few of the column's values. */
export function FormatPreview({ preview, error }: { preview?: Preview; error?: string | null }) {
  return (
    <section aria-label="Preview" className="flex min-h-70 min-w-0 flex-col rounded-lg bg-panel p-3">
      <h3 className="eyebrow mb-2">Preview</h3>
      {error ? <Notice tone="bad">{error}</Notice> : preview ? <Examples preview={preview} /> : <Loading />}
    </section>
  );
}
