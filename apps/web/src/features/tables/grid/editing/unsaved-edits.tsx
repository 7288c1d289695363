import { counted, figure } from '@emend/text/words';
import { Button } from '@/ui/button';
import type { Edit } from './edit-queue';
import { useEdits } from './use-edits';

function nameOf({ rows, columns, values }: Edit) {
  const first = columns[0].title + (rows ? ` in row ${figure(rows[0] + 1)}` : '');
  const cellCount = values.flat().length;
  return cellCount === 1 ? first : `${counted(cellCount, 'cell')} from ${first}`;
}

/** `version` is the one on screen: the person has been shown any newer value, and may save over it. */
export function UnsavedEdits({ version, onLeave }: { version?: number; onLeave: () => void }) {
  const { edits, save, drop } = useEdits();
  const refused = edits.filter(({ refusal }) => refusal);
  if (refused.length === 0) return null;
  function saveAgain({ refusal, seen, ...edit }: Edit) {
    // Rows that are still to be found must be looked for in the order that they had.
    save({ ...edit, seen: edit.rows && version ? { ...seen, basedOn: version } : seen });
    onLeave();
  }
  function discard({ id }: Edit) {
    drop((edit) => edit.id === id);
    onLeave();
  }
  return (
    <section aria-label="Not saved" className="max-h-48 shrink-0 divide-y overflow-auto border-t bg-bad-soft">
      {refused.map((edit) => (
        <div key={edit.id} role="alert" className="flex flex-wrap items-center gap-2 px-4 py-2">
          <div className="wrap-anywhere min-w-48 flex-1">
            <p className="font-medium text-bad">Not saved: {nameOf(edit)}</p>
            <p>{edit.refusal}</p>
          </div>
          <textarea
            readOnly
            aria-label="What you entered"
            rows={1}
            className="field field-sizing-content max-h-16 w-56 resize-none py-1"
            value={edit.values.map((row) => row.join('\t')).join('\n')}
          />
          <Button small onClick={() => saveAgain(edit)}>
            Save again
          </Button>
          <Button small onClick={() => discard(edit)}>
            Discard
          </Button>
        </div>
      ))}
    </section>
  );
}
