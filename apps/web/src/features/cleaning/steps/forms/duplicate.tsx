import { useState } from 'react';
import { freeName } from '../names';
import { NameField } from '../step-fields';
import { StepFrame } from '../step-frame';
import type { FormProps } from '../use-step-draft';

export function DuplicateForm({ draft, column: { title } }: FormProps) {
  const [into, setInto] = useState(freeName(`${title} copy`, draft.columns));
  return (
    <StepFrame
      draft={draft}
      action="Duplicate"
      appliesOnEnter
      step={{ kind: 'duplicate', column: title, into }}
    >
      <NameField label="Name of the copy" autoFocus className="sm:w-1/2" value={into} onChange={setInto} />
    </StepFrame>
  );
}
