import { RULE_KINDS } from '@emend/rules/schema';
import { counted, figure } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { toast } from 'sonner';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { query } from '@/ui/call';
import { percent } from '@/ui/figures';
import { Headings } from '@/ui/headings';
import { Placeholder, Section } from '@/ui/page';
import { Pending } from '@/ui/states';
import { useChange } from '@/ui/use-change';

const FIRST_SHOWN = 6;

function Suggestion({
  tableId,
  suggestion,
}: {
  tableId: string;
  suggestion: Output<'suggestRules'>[number];
}) {
  const { definition, name, sentence, support, checkedRows } = suggestion;
  const adopt = useChange('saveRule', () => toast(`Adopted “${name}”`));
  return (
    <tr>
      <td className="w-1/2 max-w-0">
        <p className="wrap-anywhere line-clamp-2 font-medium" title={sentence}>
          {sentence}
        </p>
        <p className="text-muted text-xs">{RULE_KINDS[definition.kind]}</p>
      </td>
      <td className="whitespace-nowrap text-right">
        {percent(support / checkedRows)}
        <p className="text-muted text-xs">
          {figure(support)} of {counted(checkedRows, 'row')}
        </p>
      </td>
      <td className="whitespace-nowrap text-right text-muted">
        {support < checkedRows ? counted(checkedRows - support, 'row') : 'None'}
      </td>
      <td className="text-right">
        <Button
          small
          aria-label={`Adopt ${name}`}
          disabled={adopt.isPending}
          onClick={() => adopt.mutate({ tableId, definition })}
        >
          Adopt
        </Button>
      </td>
    </tr>
  );
}

export function Suggestions({ tableId }: { tableId: string }) {
  const status = useQuery(query('suggestRules', { tableId }));
  const [showsAll, setShowsAll] = useState(false);
  const suggestions = status.data;
  return (
    <Section title="Suggested rules" text="The table nearly follows these. Any of them may be a coincidence.">
      {!suggestions && <Pending of={status} />}
      {suggestions?.length === 0 && <Placeholder>Nothing to suggest for this table.</Placeholder>}
      {suggestions && suggestions.length > 0 && (
        <table className="list-table">
          <Headings texts={['Rule']} figures={['Support', 'Exceptions']} actions="Adopt" />
          <tbody>
            {suggestions.slice(0, showsAll ? undefined : FIRST_SHOWN).map((suggestion) => (
              <Suggestion key={JSON.stringify(suggestion.definition)} {...{ tableId, suggestion }} />
            ))}
          </tbody>
        </table>
      )}
      {suggestions && !showsAll && suggestions.length > FIRST_SHOWN && (
        <Button small look="quiet" className="self-start" onClick={() => setShowsAll(true)}>
          Show {figure(suggestions.length - FIRST_SHOWN)} more
        </Button>
      )}
    </Section>
  );
}
