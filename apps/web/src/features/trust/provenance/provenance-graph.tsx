import { counted, listed } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import {
  BookOpen,
  Grid2x2,
  type LucideIcon,
  PencilLine,
  Scale,
  Search,
  ShieldCheck,
  ShieldX,
  Tag,
  UserCheck,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import { query } from '@/ui/call';
import { Change } from '@/ui/cell/change';
import { PanelSection } from '@/ui/cell/panel-section';
import { Link } from '@/ui/link';

type Provenance = NonNullable<Output<'getProvenance'>>;

const ROLES = {
  detector: { title: 'Found by', Icon: Search },
  rule: { title: 'Rule', Icon: Scale },
  resource: { title: 'Reference', Icon: BookOpen },
  repairer: { title: 'Repaired by', Icon: PencilLine },
  validator: { title: 'Relies on', Icon: UserCheck },
};

/** Sources join a line that runs down into the repair. From there it runs on to each validator. */
function Node(props: {
  Icon: LucideIcon;
  title: string;
  isAfter?: boolean;
  children: ReactNode;
  beneath?: ReactNode;
}) {
  return (
    <li className="group relative py-1 pl-7">
      <span
        aria-hidden="true"
        className={clsx(
          'absolute inset-y-0 left-3 border-edge border-l',
          props.isAfter ? 'group-last:hidden' : 'group-first:hidden',
        )}
      />
      <span
        aria-hidden="true"
        className={clsx(
          'absolute left-3 w-4 border-edge border-l',
          props.isAfter ? 'top-0 h-4.5 rounded-bl-lg border-b' : 'top-4.5 bottom-0 rounded-tl-lg border-t',
        )}
      />
      <div className="flex gap-1.5 rounded-md border bg-page px-2 py-1 text-xs leading-5">
        <props.Icon aria-hidden="true" className="mt-1 size-3 shrink-0 text-muted" />
        <p className="wrap-anywhere min-w-0">
          <span className="text-muted">{props.title}</span> {props.children}
        </p>
      </div>
      {props.beneath && <ul>{props.beneath}</ul>}
    </li>
  );
}

function Rows({
  Icon,
  title,
  by,
  source,
}: {
  Icon: LucideIcon;
  title: string;
  by: string;
  source: NonNullable<Provenance['labels']>;
}) {
  const { rowCount, rows, people } = source;
  const beneath = people.length > 0 && (
    <li className="relative pt-1 pl-7 text-xs">
      <span
        aria-hidden="true"
        className="absolute top-0 left-3 h-3 w-3 rounded-bl-md border-edge border-b border-l"
      />
      <span className="text-muted">{by}</span> {listed(people)}
    </li>
  );
  const numbers = listed(rows.map((row) => `${row + 1}`));
  return (
    <Node {...{ Icon, title, beneath }}>
      {rowCount > rows.length ? counted(rowCount, 'row') : `${rowCount === 1 ? 'row' : 'rows'} ${numbers}`}
    </Node>
  );
}

export function ProvenanceGraph({ columnId, row }: { columnId: number; row: number }) {
  const { id: tableId, version, dataset, can } = useTableState();
  const { data } = useQuery({
    ...query('getProvenance', { tableId, columnId, row }, `${version}`),
    placeholderData: (last) => last,
  });
  if (!data) return null;
  const { factors, labels, cellsRead, validators } = data;
  const inOrder = (Object.keys(ROLES) as (keyof typeof ROLES)[]).flatMap((role) =>
    factors.filter((factor) => factor.role === role),
  );
  return (
    <PanelSection title="Where the repair came from">
      <div>
        <ul aria-label="Sources">
          {labels && labels.rowCount > 0 && (
            <Rows Icon={Tag} title="Learnt from" by="Labelled by" source={labels} />
          )}
          {cellsRead && <Rows Icon={Grid2x2} title="Read" by="Vouched for by" source={cellsRead} />}
          {inOrder.map(({ id, role, name, isLearned }) => (
            <Node key={id} {...ROLES[role]} {...(isLearned && { title: 'Learnt rule' })}>
              {can.includes('oversee') ? (
                <Link
                  href={`/datasets/${dataset.id}/dashboard/source/${id}`}
                  className="underline decoration-edge underline-offset-2 hover:text-accent"
                >
                  {name}
                </Link>
              ) : (
                name
              )}
            </Node>
          ))}
        </ul>
        <svg aria-hidden="true" viewBox="0 0 9 8" className="ml-2 h-2 w-2.25 fill-edge">
          <path d="M4 0h1v2h4L4.5 8 0 2h4z" />
        </svg>
        <p className="line-clamp-4 rounded-md border border-accent bg-page px-2.5 py-1.5">
          <Change before={data.before} after={data.after} />
        </p>
        <ul aria-label="Validators">
          {validators.map(({ version, name, isRight, inspection }) => (
            <Node
              key={version}
              isAfter
              Icon={isRight ? ShieldCheck : ShieldX}
              title={isRight ? 'Validated by' : 'Found wrong by'}
            >
              {name}
              {inspection === 'byPattern' && ', from a sample'}
            </Node>
          ))}
        </ul>
      </div>
    </PanelSection>
  );
}
