import { useState } from 'react';
import { LinesField } from '@/features/cleaning/rules/form/lines-field';
import { ColumnField } from '@/features/tables/selection/column-fields';
import { Checkbox } from '@/ui/fields';
import { freeName } from '../names';
import { NameField, SeparatorField } from '../step-fields';
import { StepFrame } from '../step-frame';
import type { FormProps } from '../use-step-draft';

export function MergeForm({ draft, column }: FormProps) {
  const all = draft.columns.map(({ id }) => id);
  /** The nearest that is not yet taken, to the right if there is one. */
  function nextAfter(taken: number[]) {
    const at = all.indexOf(taken.at(-1) ?? column.id);
    return [...all.slice(at), ...all.slice(0, at).reverse()].find((id) => !taken.includes(id));
  }
  const [ids, setIds] = useState([column.id, nextAfter([column.id]) ?? []].flat());
  const [separator, setSeparator] = useState(' ');
  const [name, setName] = useState<string>();
  const [isKept, setKept] = useState(false);
  const columns = draft.titlesOf(ids);
  const into = name ?? freeName(columns.slice(0, 3).join(' '), draft.columns);
  // The rows that are not merged still need their values.
  const mustKeep = draft.rows.scope !== 'all';
  const keepsSource = isKept || mustKeep;
  return (
    <StepFrame
      draft={draft}
      action="Merge"
      prompt="Choose two columns or more."
      step={columns.length > 1 ? { kind: 'merge', columns, separator, into, keepsSource } : null}
    >
      <div className="grid gap-x-6 gap-y-3 sm:grid-cols-[1fr_2fr]">
        <LinesField
          legend="Columns, in order"
          noun="column"
          items={ids}
          next={nextAfter(ids)}
          onChange={setIds}
        >
          {(id, change, label) => (
            <ColumnField hideLabel label={label} columns={draft.columns} value={id} onChange={change} />
          )}
        </LinesField>
        <div className="flex min-w-0 flex-col gap-3">
          <NameField label="Name" autoFocus value={into} onChange={setName} />
          <SeparatorField to="join" value={separator} onChange={setSeparator} />
          <Checkbox
            label="Keep the old columns"
            disabled={mustKeep}
            checked={keepsSource}
            onChange={setKept}
          />
        </div>
      </div>
    </StepFrame>
  );
}
