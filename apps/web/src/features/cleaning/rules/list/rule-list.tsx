import { RULE_KINDS } from '@emend/rules/schema';
import { counted, figure } from '@emend/text/words';
import clsx from 'clsx';
import { Check, CircleAlert } from 'lucide-react';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import type { Output } from '@/server/calls';
import { Badge } from '@/ui/badge';
import { Link } from '@/ui/link';
import { Table } from '@/ui/table';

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
    <Table
      label="Rules"
      rows={rules.toSorted((a, b) => Number(a.isRetired) - Number(b.isRetired))}
      rowKey={({ id }) => id}
      rowProps={({ isRetired }) => ({ className: clsx(isRetired && 'text-muted') })}
      columns={[
        {
          title: 'Rule',
          className: 'w-1/2 max-w-0',
          cell: ({ id, name, sentence }) => (
            <>
              <Link href={`${href}/rules/${id}`} title={sentence} className="row-link block truncate">
                {name}
              </Link>
              {name !== sentence && <p className="truncate text-muted text-xs">{sentence}</p>}
            </>
          ),
        },
        { title: 'Kind', className: 'whitespace-nowrap text-muted', cell: ({ kind }) => RULE_KINDS[kind] },
        { title: 'Violations', figure: ({ outcome }) => <Outcome outcome={outcome} /> },
        { title: 'Version', className: 'text-muted', figure: ({ number }) => number },
        {
          title: 'Disputes',
          figure: ({ openDisputeCount: open }) =>
            open > 0 ? <Badge tone="warn">{figure(open)} open</Badge> : null,
        },
      ]}
    />
  );
}
