import { columnReference } from '@emend/formula';
import { useState } from 'react';
import { FormulaField, faultOf } from '@/features/cleaning/formula/formula-field';
import { freeName } from '../names';
import { IntoField } from '../step-fields';
import { StepFrame } from '../step-frame';
import type { FormProps } from '../use-step-draft';

export function FormulaForm({ draft, column: { title } }: FormProps) {
  const titles = draft.columns.map(({ title }) => title);
  const suggestion = freeName(`New ${title}`, draft.columns);
  const [formula, setFormula] = useState(columnReference(title));
  const [into, setInto] = useState<string | undefined>(suggestion);
  return (
    <StepFrame
      draft={draft}
      action={into === undefined ? 'Change the column' : 'Add the column'}
      prompt="The preview comes once the formula is complete."
      step={
        formula.trim() && !faultOf(formula, titles) ? { kind: 'formula', formula, column: title, into } : null
      }
    >
      <FormulaField label="Formula" autoFocus columns={titles} value={formula} onChange={setFormula} />
      <IntoField {...{ title, suggestion, into }} onChange={setInto} />
    </StepFrame>
  );
}
