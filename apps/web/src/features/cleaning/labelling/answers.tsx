import type { CellLabel } from '@emend/table';
import { counted } from '@emend/text/words';
import { Button } from '@/ui/button';
import { CellText } from '@/ui/cell/cell-text';
import type { RowToLabel } from './use-labelling';

const ANSWERS = { right: 'Right', wrong: 'Wrong, value unknown', unsure: 'Unsure' };

interface Props {
  cell: RowToLabel['cells'][number];
  label: CellLabel;
  onLabel: (label: CellLabel) => void;
  onEdit: () => void;
}

/** What can be said of the active cell. Only that cell shows these, so only it takes their keys. */
export function Answers({ cell, label, onLabel, onEdit }: Props) {
  const warning = cell.doubt ?? cell.suspicion;
  const others = cell.sameCount - 1;
  return (
    <div className="col-span-full flex flex-col gap-2 pt-2 pb-1 md:col-[2/span_4] md:pl-5.5">
      {warning ? (
        <p className="wrap-anywhere text-warn">{warning}</p>
      ) : (
        <p className="text-muted">
          {others > 0 ? `The same in ${counted(others, 'other row')}` : 'No other row has this value'}
        </p>
      )}
      <div className="flex flex-wrap gap-1.5">
        {cell.suggestions.map((value, index) => (
          <Button
            key={value}
            small
            hotkey={String(index + 1)}
            title={value}
            aria-pressed={label.kind === 'corrected' && label.value === value}
            onClick={() => onLabel({ kind: 'corrected', value })}
          >
            <span className="max-w-40 truncate">
              <CellText value={value} />
            </span>
          </Button>
        ))}
        <Button small hotkey="e, enter, f2" onClick={onEdit}>
          Type the value
        </Button>
      </div>
      <div className="flex flex-wrap gap-1">
        {(Object.keys(ANSWERS) as (keyof typeof ANSWERS)[]).map((kind) => (
          <Button
            key={kind}
            small
            look="quiet"
            hotkey={kind[0]}
            aria-pressed={label.kind === kind}
            onClick={() => onLabel({ kind })}
          >
            {ANSWERS[kind]}
          </Button>
        ))}
      </div>
    </div>
  );
}
