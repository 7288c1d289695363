import type { Score } from '@/features/trust/dashboards/figures';
import { Table, type TableProps } from '@/ui/table';

function headingOf({ isRanked, judged }: Score): string {
  if (isRanked) return '';
  return judged > 0 ? 'Too few verdicts to rank' : 'Not judged yet';
}

/** Those with few verdicts or none are set apart from the ranking. */
export const RankedTable = <Row extends { score: Score }>(props: TableProps<Row>) => (
  <Table className="whitespace-nowrap" showsGroups groupOf={({ score }) => headingOf(score)} {...props} />
);
