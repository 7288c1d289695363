import { counted, figure } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import { UndoDialog } from '@/features/tables/table/undo-dialog';
import { useWrite } from '@/features/tables/table/use-write';
import { Badge } from '@/ui/badge';
import { Button } from '@/ui/button';
import { query } from '@/ui/call';
import { CellText } from '@/ui/cell/cell-text';
import { Notice } from '@/ui/states';
import { Time } from '@/ui/time';
import { ComparisonFigures } from './comparison';
import { ConflictsDialog } from './conflicts-dialog';
import { MODES } from './modes';
import type { Load } from './use-loads';

function SetAside({ load: { setAside, setAsideCount } }: { load: Load }) {
  return (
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
  );
}

/** How it compared with the file before. A curator can choose for its conflicts while it is in force. */
function Compared({ load, comparison }: { load: Load; comparison: NonNullable<Load['comparison']> }) {
  const { id: tableId, version, can } = useTableState();
  const [isOpen, setIsOpen] = useState(false);
  const settle = useWrite('settleConflicts');
  const count = comparison.decided.lapsed;
  const canChoose = load.isInForce && can.includes('repair');
  const { data } = useQuery({
    ...query('listConflicts', { tableId, limit: 1 }, `${version}`),
    enabled: canChoose && count > 0,
  });
  return (
    <>
      <ComparisonFigures
        comparison={comparison}
        conflictNote={
          data?.openCount
            ? `Nobody has chosen for ${counted(data.openCount, 'cell')} that changed at source.`
            : undefined
        }
        onOpenConflicts={() => setIsOpen(true)}
      />
      {isOpen && (
        <ConflictsDialog
          of={load.isInForce ? {} : { loadVersion: load.version }}
          count={count}
          text={`These cells had been fixed or confirmed, and ${load.fileName} has other values for them.${load.isInForce ? ' The source’s value stands until somebody chooses.' : ''}`}
          onChoose={canChoose ? (choices, basedOn) => settle.write({ ...choices, basedOn }) : undefined}
          onClose={() => setIsOpen(false)}
        />
      )}
    </>
  );
}

/** What became of one file. */
export function LoadCard({ load, canUndo }: { load: Load; canUndo: boolean }) {
  const { version, fileName, author, at, rowCount, setAsideCount, comparison } = load;
  const [isUndoing, setIsUndoing] = useState(false);
  return (
    <article aria-label={fileName} className="flex flex-col gap-3 rounded-lg border p-4">
      <div className="flex items-start gap-2">
        <div className="min-w-0 flex-1">
          <p className="flex items-center gap-2">
            <span className="wrap-anywhere font-medium">{fileName}</span>
            {(load.isInForce || load.isBuiltOn) && <Badge tone="accent">In the table now</Badge>}
            {load.isUndone && <Badge>Undone</Badge>}
          </p>
          <p className="text-muted">
            {counted(rowCount + setAsideCount, 'row')} read: {figure(rowCount)}{' '}
            {MODES[comparison?.mode ?? 'replace'].done}, {figure(setAsideCount)} set aside · {author} ·{' '}
            <Time at={at} />
          </p>
        </div>
        {canUndo && comparison && !load.isUndone && (
          <Button small onClick={() => setIsUndoing(true)}>
            Undo…
          </Button>
        )}
      </div>
      {comparison && <Compared {...{ load, comparison }} />}
      {load.notes.map((note) => (
        <Notice key={note} tone="warn">
          {note}
        </Notice>
      ))}
      {setAsideCount > 0 && <SetAside load={load} />}
      {isUndoing && (
        <UndoDialog
          changeset={{ version, author, summary: `Loaded ${fileName}` }}
          onClose={() => setIsUndoing(false)}
        />
      )}
    </article>
  );
}
