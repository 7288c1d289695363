import { RULE_KINDS } from '@emend/rules/schema';
import { counted, figure, percent } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { toast } from 'sonner';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { followed } from '@/ui/call';
import { Section } from '@/ui/page';
import { Pending } from '@/ui/states';
import type { Column } from '@/ui/table';
import { actionColumn, Table } from '@/ui/table';
import { useChange } from '@/ui/use-change';

const FIRST_SHOWN = 6;
/** Each new version of the table is mined afresh. */
const POLL_MS = 30_000;

type Suggestion = Output<'suggestRules'>[number];

const COLUMNS: Column<Suggestion>[] = [
  {
    title: 'Rule',
    className: 'w-1/2 max-w-0',
    cell: ({ sentence, definition }) => (
      <>
        <p className="wrap-anywhere line-clamp-2 font-medium" title={sentence}>
          {sentence}
        </p>
        <p className="text-muted text-xs">{RULE_KINDS[definition.kind]}</p>
      </>
    ),
  },
  {
    title: 'Support',
    figure: ({ support, checkedRows }) => (
      <>
        {percent(support / checkedRows)}
        <p className="text-muted text-xs">
          {figure(support)} of {counted(checkedRows, 'row')}
        </p>
      </>
    ),
  },
  {
    title: 'Exceptions',
    className: 'text-muted',
    figure: ({ support, checkedRows }) =>
      support < checkedRows ? counted(checkedRows - support, 'row') : 'None',
  },
];

function Adopt({ tableId, name, definition }: Suggestion & { tableId: string }) {
  const adopt = useChange('saveRule', () => toast(`Adopted “${name}”`));
  return (
    <Button
      small
      aria-label={`Adopt ${name}`}
      disabled={adopt.isPending}
      onClick={() => adopt.mutate({ tableId, definition })}
    >
      Adopt
    </Button>
  );
}

export function Suggestions({ tableId }: { tableId: string }) {
  const status = useQuery(followed('suggestRules', { tableId }, POLL_MS));
  const [showsAll, setShowsAll] = useState(false);
  const suggestions = status.data;
  return (
    <Section title="Suggested rules" text="The table nearly follows these. Any of them may be a coincidence.">
      {!suggestions && <Pending of={status} />}
      {suggestions && (
        <Table
          rows={suggestions.slice(0, showsAll ? undefined : FIRST_SHOWN)}
          rowKey={({ definition }) => JSON.stringify(definition)}
          empty="Nothing to suggest for this table."
          columns={[...COLUMNS, actionColumn((one: Suggestion) => <Adopt {...one} tableId={tableId} />)]}
        />
      )}
      {suggestions && !showsAll && suggestions.length > FIRST_SHOWN && (
        <Button small look="quiet" className="self-start" onClick={() => setShowsAll(true)}>
          Show {figure(suggestions.length - FIRST_SHOWN)} more
        </Button>
      )}
    </Section>
  );
}
