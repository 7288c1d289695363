import { counted } from '@emend/text/words';
import { Button } from '@/ui/button';
import { Notice } from '@/ui/states';
import type { Mode } from './modes';
import type { Comparison } from './use-loads';

/** Where a trial shows that another way of loading fits the file better. */
export function ModeAdvice(props: { comparison: Comparison; onChoose: (mode: Mode) => void }) {
  const { mode, suggestedMode, rows, knownRows } = props.comparison;
  if (!suggestedMode) return null;
  const verb = suggestedMode === 'append' ? 'Append' : 'Update by key';
  return (
    <Notice tone="warn">
      <p>
        {mode === 'append'
          ? `The table already has ${counted(knownRows.count, 'row')} of this file, or the same key. Appending adds them again.`
          : `Replacing removes ${counted(rows.removed, 'row')}, which is most of the table. If this file holds only ${suggestedMode === 'append' ? 'new' : 'new and changed'} rows, keep the others.`}
      </p>
      <Button small className="mt-2" onClick={() => props.onChoose(suggestedMode)}>
        {verb} instead
      </Button>
    </Notice>
  );
}
