import { RULE_KINDS } from '@emend/rules/schema';
import { counted, figure } from '@emend/text/words';
import clsx from 'clsx';
import { Check, CircleAlert } from 'lucide-react';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import type { Output } from '@/server/calls';
import { Badge } from '@/ui/badge';
import { Headings } from '@/ui/headings';
import { Link } from '@/ui/link';

type Line = Output<'listRules'>[number];

function Outcome({ outcome }: Pick<Line, 'outcome'>) {
  if (!outcome) return <Badge>Retired</Badge>;
  if (!outcome.counts) {
    return (
      <Badge tone="bad">
        <CircleAlert aria-hidden="true" />
        Cannot run
      </Badge>
    );
  }
  const { checkedRows, violatingRows } = outcome.counts;
  if (checkedRows === 0) return <span className="text-muted">No rows checked</span>;
  if (violatingRows === 0) {
    return (
      <Badge tone="good">
        <Check aria-hidden="true" />
        Holds
      </Badge>
    );
  }
  return (
    <span className="text-muted">
      <span className="font-medium text-ink">{figure(violatingRows)}</span> of {counted(checkedRows, 'row')}
    </span>
  );
}

/** Retired rules come last. */
export function RuleList({ rules }: { rules: readonly Line[] }) {
  const { href } = useDataset();
  return (
    <table aria-label="Rules" className="list-table">
      <Headings texts={['Rule', 'Kind']} figures={['Violations', 'Version', 'Disputes']} />
      <tbody>
        {rules
          .toSorted((a, b) => Number(a.isRetired) - Number(b.isRetired))
          .map(({ id, name, sentence, kind, outcome, number, openDisputeCount, isRetired }) => (
            <tr key={id} className={clsx('relative hover:bg-panel', isRetired && 'text-muted')}>
              <td className="w-1/2 max-w-0">
                <Link
                  href={`${href}/rules/${id}`}
                  title={sentence}
                  className="block truncate font-medium after:absolute after:inset-0"
                >
                  {name}
                </Link>
                {name !== sentence && <p className="truncate text-muted text-xs">{sentence}</p>}
              </td>
              <td className="whitespace-nowrap text-muted">{RULE_KINDS[kind]}</td>
              <td className="whitespace-nowrap text-right">
                <Outcome outcome={outcome} />
              </td>
              <td className="text-right text-muted">{number}</td>
              <td className="text-right text-muted">
                {openDisputeCount > 0 ? <Badge tone="warn">{figure(openDisputeCount)} open</Badge> : '–'}
              </td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}
