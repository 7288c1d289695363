import { counted } from '@emend/text/words';
import { Download, FileArchive, Table2 } from 'lucide-react';
import { DownloadDialog } from '@/features/publishing/downloads/download-dialog';
import { useDownload } from '@/features/publishing/downloads/use-download';
import { useSending } from '@/features/publishing/write-backs/use-sending';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import { Badge } from '@/ui/badge';
import { Button, LinkButton } from '@/ui/button';
import { DialogButton } from '@/ui/dialog-button';
import { Snippet } from '@/ui/snippet';
import { Notice, Spinner } from '@/ui/states';
import { Time } from '@/ui/time';

export function ReleaseCard({ release }: { release: Output<'listReleases'>['releases'][number] }) {
  const { id, name, note, author, at, version, rowCount, whole } = release;
  const { href } = useTableState();
  const pack = useDownload();
  const sending = useSending(release);
  return (
    <article aria-label={name} className="flex flex-col gap-4 rounded-lg border p-4">
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div className="wrap-anywhere min-w-0 flex-1 basis-64">
          <h3 className="font-semibold text-base">{name}</h3>
          <p className="text-muted">
            Version {version}, frozen by {author} on <Time at={at} />
          </p>
          {note && <p className="mt-1">“{note}”</p>}
          <p className="mt-2 flex flex-wrap gap-1.5 tabular-nums">
            <Badge>{counted(rowCount, 'row')}</Badge>
            {whole && <Badge>{counted(whole.changedCount, 'changed cell')}</Badge>}
            {whole && (
              <Badge tone={whole.unresolvedCount > 0 || !release.isChecked ? 'warn' : 'good'}>
                {whole.unresolvedCount > 0
                  ? counted(whole.unresolvedCount, 'unresolved cell')
                  : release.isChecked
                    ? 'Nothing unresolved'
                    : 'Nothing reported'}
                {!release.isChecked && ', not checked for errors'}
              </Badge>
            )}
          </p>
        </div>
        <div className="flex flex-wrap gap-2">
          <LinkButton small look="quiet" href={`${href}?at=${version}`}>
            <Table2 />
            View
          </LinkButton>
          <DialogButton
            small
            dialog={(close) => <DownloadDialog title={`Export “${name}”`} releaseId={id} onClose={close} />}
          >
            <Download />
            Export
          </DialogButton>
          {sending.button}
          {whole && (
            <Button
              small
              aria-busy={pack.isPending}
              onClick={() => pack.start(new URLSearchParams({ content: 'pack', release: id }))}
            >
              {pack.isPending ? <Spinner /> : <FileArchive />}
              Audit pack
            </Button>
          )}
        </div>
      </div>
      {pack.problem && <Notice tone="bad">{pack.problem}</Notice>}
      {whole && (
        <div className="grid gap-3 lg:grid-cols-2">
          <Snippet label="Fingerprint of the audit pack" text={whole.fingerprint} />
          <Snippet label="SHA-256 of the exact CSV" text={whole.sha256} />
        </div>
      )}
      {sending.record}
    </article>
  );
}
