import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { query } from '@/ui/call';
import { SeparatorField } from '../step-fields';
import { StepFrame } from '../step-frame';
import { useListSeparator } from '../use-list-separator';
import type { FormProps } from '../use-step-draft';

export function SplitRowsForm({ draft, column }: FormProps) {
  const guess = useQuery(query('suggestSplit', { ...draft.basis, columnId: column.id }));
  const [typed, setTyped] = useState<string>();
  const [, remember] = useListSeparator(column.id);
  const separator = typed ?? guess.data?.separator ?? '';
  return (
    <StepFrame
      draft={draft}
      action="Split"
      prompt="Give the separator between the items of a list."
      isWaiting={typed === undefined && guess.isPending}
      onApplied={() => remember(separator)}
      step={separator ? { kind: 'splitRows', column: column.title, separator } : null}
    >
      <p className="text-muted">Each item gets a row of its own, with a copy of the other cells.</p>
      <SeparatorField to="split" autoFocus value={separator} onChange={setTyped} />
    </StepFrame>
  );
}
