import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ComparisonFigures } from '@/features/tables/reload/comparison';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import { Badge } from '@/ui/badge';
import { Button } from '@/ui/button';
import { followed } from '@/ui/call';
import { Link } from '@/ui/link';
import { Section } from '@/ui/page';
import { Pager, usePages } from '@/ui/pager';
import { Pending } from '@/ui/states';
import { DASH, Table } from '@/ui/table';
import { Time } from '@/ui/time';
import { useChange } from '@/ui/use-change';
import { STATES, type Tick } from './words';

const POLL_MS = 2000;

const State = ({ state }: Pick<Tick, 'state'>) => <Badge tone={STATES[state][1]}>{STATES[state][0]}</Badge>;

function OpenTick({ tick: { id: tickId, state, at, note, comparison } }: { tick: Tick }) {
  const { id: tableId } = useTableState();
  const settle = useChange('settleTick');
  const choose = (choice: 'load' | 'drop') => ({
    small: true,
    disabled: settle.isPending,
    onClick: () => settle.mutate({ tableId, tickId, choice }),
  });
  return (
    <article aria-label={STATES[state][0]} className="flex flex-col gap-3 rounded-lg border p-4">
      <div className="flex flex-wrap items-center gap-2">
        <State state={state} />
        <span className="mr-auto text-muted">
          <Time at={at} />
        </span>
        {state === 'waiting' && <Button {...choose('drop')}>Do not publish</Button>}
        {state === 'held' && <Button {...choose('drop')}>Drop</Button>}
        {state === 'held' && comparison && <Button {...choose('load')}>Let it through</Button>}
      </div>
      {note && <p className="wrap-anywhere">{note}</p>}
      {state === 'held' && comparison && <ComparisonFigures comparison={comparison} />}
    </article>
  );
}

export function Ticks() {
  const { id: tableId, href } = useTableState();
  const pages = usePages<Output<'listTicks'>>();
  const status = useQuery({
    ...followed('listTicks', { tableId, ...pages.input }, POLL_MS),
    placeholderData: keepPreviousData,
  });
  if (!status.data) return <Pending of={status} />;
  const { open, past, total } = status.data;
  return (
    <>
      {open.length > 0 && (
        <Section title="Now">
          {open.map((tick) => (
            <OpenTick key={tick.id} tick={tick} />
          ))}
        </Section>
      )}
      <Section title="Past runs">
        <Table
          rows={past}
          rowKey={({ id }) => id}
          empty="None yet."
          columns={[
            { title: 'Started', cell: ({ at }) => <Time at={at} /> },
            { title: 'Outcome', cell: ({ state }) => <State state={state} /> },
            { title: 'New rows', figure: ({ comparison }) => comparison?.rows.added },
            { title: 'Changed', figure: ({ comparison }) => comparison?.rows.changed },
            { title: 'Removed', figure: ({ comparison }) => comparison?.rows.removed },
            {
              title: 'Notes',
              className: 'wrap-anywhere w-2/5',
              cell: ({ release, note }) =>
                release ? (
                  <>
                    Published as{' '}
                    <Link href={`${href}/releases`} className="text-accent underline">
                      {release}
                    </Link>
                    . {note}
                  </>
                ) : (
                  (note ?? DASH)
                ),
            },
          ]}
        />
        <Pager label="Pages of past runs" total={total} {...pages.of(status)} />
      </Section>
    </>
  );
}
