import { counted } from '@emend/text/words';
import { useMutation } from '@tanstack/react-query';
import { Ellipsis } from 'lucide-react';
import { useRef } from 'react';
import { toast } from 'sonner';
import type { RulesTable } from '@/features/cleaning/rules/use-rules-table';
import type { Output } from '@/server/calls';
import { call } from '@/ui/call';
import { ConfirmDialog } from '@/ui/form-dialog';
import { Menu, MenuItem } from '@/ui/menu';
import { saveJson } from '@/ui/save-json';
import { useChange } from '@/ui/use-change';

const MAX_MEGABYTES = 1;

function Omitted({ omitted }: Pick<Output<'importRules'>, 'omitted'>) {
  if (omitted.length === 0) return null;
  return (
    <section aria-label="Left out">
      <h4 className="eyebrow mb-1">Left out</h4>
      <ul className="wrap-anywhere max-h-48 overflow-auto rounded-md border">
        {[...omitted.entries()].map(([place, { what, reason }]) => (
          <li key={place} className="border-b px-3 py-1.5 last:border-b-0">
            {what}
            <p className="text-muted text-xs">{reason}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}

function ImportDialog(props: {
  tableId: string;
  found: Output<'importRules'> & { text: string };
  onClose: () => void;
}) {
  const { tableId, found, onClose } = props;
  const { text, added, knownCount, omitted } = found;
  const save = useChange('importRules', (saved) => {
    toast(`Added ${counted(saved.added.length, 'rule')}`);
    onClose();
  });
  return (
    <ConfirmDialog
      title="Import a Table Schema"
      action={`Add ${counted(added.length, 'rule')}`}
      disabled={added.length === 0}
      onSubmit={() => save.mutateAsync({ tableId, text })}
      onClose={onClose}
    >
      <p className="text-muted">
        The file gives {added.length > 0 ? counted(added.length, 'new rule') : 'no new rules'}
        {knownCount > 0 && `, and ${counted(knownCount, 'rule')} that the table already has`}.
      </p>
      {added.length > 0 && (
        <ul aria-label="New rules" className="wrap-anywhere max-h-48 overflow-auto rounded-md border">
          {[...added.entries()].map(([place, sentence]) => (
            <li key={place} className="border-b px-3 py-1.5 last:border-b-0">
              {sentence}
            </li>
          ))}
        </ul>
      )}
      <Omitted omitted={omitted} />
    </ConfirmDialog>
  );
}

function ExportDialog(props: { table: RulesTable; made: Output<'exportRules'>; onClose: () => void }) {
  const { table, made, onClose } = props;
  async function download() {
    saveJson(`${table.name}.schema.json`, made.text);
    onClose();
  }
  return (
    <ConfirmDialog title="Export a Table Schema" action="Download" onSubmit={download} onClose={onClose}>
      <p className="text-muted">
        A Frictionless Table Schema with the columns of {table.name} and {counted(made.ruleCount, 'rule')}.
      </p>
      <Omitted omitted={made.omitted} />
    </ConfirmDialog>
  );
}

/** Each direction shows what will be left out before anything happens. */
export function SchemaMenu({ table, canWrite }: { table: RulesTable; canWrite: boolean }) {
  const tableId = table.id;
  const chooser = useRef<HTMLInputElement>(null);
  const exporting = useMutation({ mutationFn: () => call('exportRules', { tableId }) });
  const reading = useMutation({
    async mutationFn(file: File) {
      if (file.size > MAX_MEGABYTES * 1e6)
        throw new Error(`A Table Schema can have at most ${MAX_MEGABYTES} MB.`);
      const text = await file.text();
      return { text, ...(await call('importRules', { tableId, text, isPreview: true })) };
    },
  });
  return (
    <>
      <Menu label="More" look="quiet" trigger={<Ellipsis />}>
        {canWrite && <MenuItem onClick={() => chooser.current?.click()}>Import Table Schema…</MenuItem>}
        <MenuItem onClick={() => exporting.mutate()}>Export Table Schema…</MenuItem>
      </Menu>
      <input
        ref={chooser}
        hidden
        type="file"
        accept=".json,application/json"
        onChange={({ target }) => {
          if (target.files?.[0]) reading.mutate(target.files[0]);
          // Cleared, so that choosing the same file again counts as a change.
          target.value = '';
        }}
      />
      {reading.data && <ImportDialog tableId={tableId} found={reading.data} onClose={reading.reset} />}
      {exporting.data && <ExportDialog table={table} made={exporting.data} onClose={exporting.reset} />}
    </>
  );
}
