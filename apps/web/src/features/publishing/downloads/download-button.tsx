'use client';

import { counted } from '@emend/text/words';
import { Download } from 'lucide-react';
import { usePathname, useSearchParams } from 'next/navigation';
import { viewFromParams } from '@/features/tables/explore/view-params';
import type { DownloadButtonProps } from '@/features/tables/table/download-button-props';
import { useTableState } from '@/features/tables/table/table-context';
import { DialogButton } from '@/ui/dialog-button';
import { DownloadDialog } from './download-dialog';

/** On the grid, it is for the version and the rows in the address. */
export function DownloadButton({ label, look, isMerged }: DownloadButtonProps) {
  const { href, counts } = useTableState();
  const params = useSearchParams();
  const shown = usePathname() === href ? viewFromParams(params) : undefined;
  const proposals =
    counts.proposed > 0
      ? `, and leaves out ${counted(counts.proposed, 'proposal')} that nobody has accepted yet`
      : '';
  return (
    <DialogButton
      small={!label}
      look={look}
      dialog={(close) => (
        <DownloadDialog
          title={shown?.at ? `Download version ${shown.at}` : 'Download'}
          {...{ shown, isMerged }}
          summary={
            shown?.at
              ? undefined
              : `The table holds ${counted(counts.repaired, 'repaired cell')}${proposals}.`
          }
          onClose={close}
        />
      )}
    >
      <Download />
      {label ?? <span className="max-sm:sr-only">Download</span>}
    </DialogButton>
  );
}
