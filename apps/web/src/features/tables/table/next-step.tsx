import { LABEL_GOAL } from '@emend/core/methods';
import { counted } from '@emend/text/words';
import { ArrowRight } from 'lucide-react';
import { LinkButton } from '@/ui/button';
import { useTableState } from './table-context';

/** The one thing most worth doing now, if there is one. */
export function NextStep() {
  const { href, labelCount, rowCount, reviewCount, can } = useTableState();
  const toLabel = Math.min(LABEL_GOAL, rowCount) - labelCount;
  if (!can.includes('label') || (toLabel <= 0 && reviewCount === 0)) return null;
  return (
    <LinkButton small look="primary" href={`${href}/${toLabel > 0 ? 'label' : 'review'}`}>
      {toLabel > 0
        ? `Label ${counted(toLabel, labelCount > 0 ? 'more row' : 'row')}`
        : `Review ${counted(reviewCount, 'proposal')}`}
      <ArrowRight />
    </LinkButton>
  );
}
