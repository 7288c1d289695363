import { StepFrame } from '../step-frame';
import type { FormProps } from '../use-step-draft';

export const RemoveRowsForm = ({ draft }: FormProps) => (
  <StepFrame draft={draft} action="Remove rows" step={{ kind: 'removeRows' }} />
);
