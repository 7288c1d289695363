import { useState } from 'react';
import { NameField } from '../step-fields';
import { StepFrame } from '../step-frame';
import type { FormProps } from '../use-step-draft';

export function RenameForm({ draft, column: { title } }: FormProps) {
  const [to, setTo] = useState(title);
  return (
    <StepFrame
      draft={draft}
      action="Rename"
      appliesOnEnter
      prompt="Type the column’s new name."
      step={to === title || to === '' ? null : { kind: 'rename', column: title, to }}
    >
      <NameField label="Name" autoFocus className="sm:w-1/2" value={to} onChange={setTo} />
    </StepFrame>
  );
}
