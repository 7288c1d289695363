'use client';

import { percent } from '@emend/text/words';
import { CalendarClock, FileUp } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useRef, useState } from 'react';
import { FileChooser } from '@/features/tables/import/file-chooser';
import { uploadFile } from '@/features/tables/import/upload-file';
import { useTableState } from '@/features/tables/table/table-context';
import { Button, LinkButton } from '@/ui/button';
import { Page, Section } from '@/ui/page';
import { Pending, Spinner } from '@/ui/states';
import { useAction } from '@/ui/use-action';
import { LoadCard } from './load-card';
import { OpenCells } from './open-cells';
import { RecurringErrors } from './recurring-errors';
import { SourceCard } from './source-card';
import { useLoads } from './use-loads';

function LoadButton() {
  const { href } = useTableState();
  const router = useRouter();
  const chooser = useRef<HTMLInputElement>(null);
  const [sent, setSent] = useState(0);
  const upload = useAction({
    mutationFn: (file: File) => uploadFile(file, setSent),
    onSuccess: ({ uploadId }) => router.push(`${href}/loads/${uploadId}`),
  });
  const isUploading = upload.isPending || upload.isSuccess;
  return (
    <>
      <Button look="primary" disabled={isUploading} onClick={() => chooser.current?.click()}>
        {isUploading ? <Spinner /> : <FileUp />}
        {isUploading ? `Uploading, ${percent(sent)}` : 'Load the next file'}
      </Button>
      <FileChooser ref={chooser} onChoose={upload.mutate} />
    </>
  );
}

export function LoadsScreen() {
  const { can, href } = useTableState();
  const { status, inForce } = useLoads();
  if (!status.data || !inForce) return <Pending of={status} />;
  const { loads, canReload } = status.data;
  const others = loads.filter((load) => load !== inForce);
  return (
    <Page
      title="Files"
      text="When the source sends this table again, load it here. Fixes, labels, rules and jobs carry over, and the recipe cleans what is new, so only new errors reach people."
      actions={canReload && <LoadButton />}
    >
      {can.includes('manage') && (
        <SourceCard>
          <LinkButton className="self-start" href={`${href}/loads/schedule`}>
            <CalendarClock />
            Schedule
          </LinkButton>
        </SourceCard>
      )}
      <LoadCard key={inForce.version} load={inForce} canUndo={canReload} />
      {inForce.comparison && <OpenCells />}
      {inForce.comparison && <RecurringErrors />}
      {others.length > 0 && (
        <Section title="Other files">
          {others.map((load) => (
            <LoadCard key={load.version} load={load} canUndo={canReload} />
          ))}
        </Section>
      )}
    </Page>
  );
}
