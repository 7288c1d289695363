import { KINDS } from '@emend/connectors/schema';
import { useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import type { Output } from '@/server/calls';
import { query } from '@/ui/call';
import { CodeField } from '@/ui/code-field';
import { AS_TYPED, SelectField, TextField } from '@/ui/fields';
import { RadioCards } from '@/ui/radio-cards';
import { Notice } from '@/ui/states';
import { sourceName, tableNamed } from './source-name';

export type Granted = Output<'listGranted'>;

const WAYS = [
  { value: 'table', title: 'A table', text: 'Repairs can be written back to it.' },
  { value: 'query', title: 'A query', text: 'It runs read-only.' },
] as const;

/** The fields that choose a table, a query or a file of one of these connections, and what they now say. */
export function useSourceFields(
  connections: Granted,
  datasetId: string | undefined,
  stored?: Output<'getTableSource'>['source'],
) {
  const storedQuery = stored && 'query' in stored.source ? stored.source.query : undefined;
  const [chosenId, setChosenId] = useState(stored?.connectionId);
  const [way, setWay] = useState<'table' | 'query'>(storedQuery ? 'query' : 'table');
  const [text, setText] = useState(storedQuery ?? '');
  const [name, setName] = useState(stored && !storedQuery ? sourceName(stored.source) : '');
  const [sheet, setSheet] = useState(String(stored?.settings.sheet ?? ''));
  const listId = useId();
  const { id: connectionId, kind } = connections.find(({ id }) => id === chosenId) ?? connections[0];
  const list = useQuery({
    ...query('listSources', { connectionId, datasetId }),
    refetchOnWindowFocus: false,
  });
  const listed = list.data?.sources ?? [];
  const holdsFiles = KINDS[kind].holds === 'files';
  const isQuery = !holdsFiles && way === 'query';
  const shownName = name || (kind === 'https' && listed[0] ? sourceName(listed[0]) : '');
  const named =
    listed.find((one) => sourceName(one) === shownName) ??
    (holdsFiles ? { file: shownName } : tableNamed(name));
  const isWorkbook = holdsFiles && /\.(xls.?|ods)$/i.test(shownName);
  const settings: Record<string, string> = isWorkbook && sheet ? { sheet } : {};
  const fields = (
    <>
      <SelectField
        label="Connection"
        options={connections.map(({ id, name }) => ({ value: id, label: name }))}
        value={connectionId}
        onChange={(id) => {
          setChosenId(id);
          setName('');
        }}
      />
      {list.error && <Notice tone="warn">{list.error.message}</Notice>}
      {!holdsFiles && <RadioCards legend="Read" options={WAYS} value={way} onChange={setWay} />}
      {isQuery ? (
        <CodeField label="Query" required rows={6} value={text} onChange={setText} />
      ) : (
        <TextField
          label={holdsFiles ? 'File' : 'Table'}
          hint="Type its name, or choose it from the list."
          required
          autoComplete="off"
          list={listId}
          {...AS_TYPED}
          value={shownName}
          onChange={setName}
        />
      )}
      <datalist id={listId}>
        {listed.map(sourceName).map((one) => (
          <option key={one} value={one} />
        ))}
      </datalist>
      {isWorkbook && (
        <TextField label="Sheet" hint="By default, the first." value={sheet} onChange={setSheet} />
      )}
    </>
  );
  return { fields, from: { connectionId, source: isQuery ? { query: text } : named, settings } };
}
