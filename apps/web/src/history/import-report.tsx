import { count } from '@emend/core/plain-words';
import { useQuery } from '@tanstack/react-query';
import { CellText } from '@/cell/cell-text';
import { query } from '@/client/call';
import { figure } from '@/controls/figures';
import { Notice } from '@/controls/states';
import { useTableState } from '@/table/table-context';

export const useImportReport = () => useQuery(query('getImportReport', { tableId: useTableState().id })).data;

export function ImportReport() {
  const report = useImportReport();
  if (!report) return null;
  const { fileName, loadedCount, setAsideCount, setAside, notes } = report;
  return (
    <section aria-label="Import" className="flex flex-col gap-2 rounded-lg border p-4">
      <p>
        <span className="wrap-anywhere font-medium">{fileName}</span>
        <span className="ml-3 text-muted">
          {count(loadedCount + setAsideCount, 'row')} read: {figure(loadedCount)} loaded,{' '}
          {figure(setAsideCount)} set aside
        </span>
      </p>
      {notes.map((note) => (
        <Notice key={note} tone="warn">
          {note}
        </Notice>
      ))}
      {setAsideCount > 0 && (
        <details>
          <summary className="text-muted">
            Rows set aside go back into the download, in their places and unchanged
          </summary>
          {setAside.map(({ line, text }) => (
            <p key={line} className="mt-1 truncate">
              <span className="mr-3 text-muted tabular-nums">Line {figure(line)}</span>
              <CellText value={text} />
            </p>
          ))}
          {setAsideCount > setAside.length && (
            <p className="mt-1 text-muted">and {figure(setAsideCount - setAside.length)} more</p>
          )}
        </details>
      )}
    </section>
  );
}
