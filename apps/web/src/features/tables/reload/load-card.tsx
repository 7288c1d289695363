import { counted, figure } from '@emend/text/words';
import { useState } from 'react';
import { UndoDialog } from '@/features/tables/table/undo-dialog';
import { Badge } from '@/ui/badge';
import { Button } from '@/ui/button';
import { CellText } from '@/ui/cell/cell-text';
import { Notice } from '@/ui/states';
import { Time } from '@/ui/time';
import { ComparisonFigures } from './comparison';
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
            {load.isInForce && <Badge tone="accent">In the table now</Badge>}
            {load.isUndone && <Badge>Undone</Badge>}
          </p>
          <p className="text-muted">
            {counted(rowCount + setAsideCount, 'row')} read: {figure(rowCount)} loaded,{' '}
            {figure(setAsideCount)} set aside · {author} · <Time at={at} />
          </p>
        </div>
        {canUndo && comparison && !load.isUndone && (
          <Button small onClick={() => setIsUndoing(true)}>
            Undo…
          </Button>
        )}
      </div>
      {comparison && <ComparisonFigures comparison={comparison} />}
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
