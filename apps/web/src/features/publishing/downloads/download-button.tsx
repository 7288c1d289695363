import { counted } from '@emend/text/words';
import { Download } from 'lucide-react';
import { usePathname, useSearchParams } from 'next/navigation';
import { viewFromParams } from '@/features/tables/explore/view-params';
import { useTableState } from '@/features/tables/table/table-context';
import { DialogButton } from '@/ui/dialog-button';
import { DownloadDialog } from './download-dialog';

/** On the grid, it is for the version and the rows in the address. */
export function DownloadButton() {
  const { href, counts } = useTableState();
  const params = useSearchParams();
  const shown = usePathname() === href ? viewFromParams(params) : undefined;
  const proposals =
    counts.proposed > 0
      ? `, and leaves out ${counted(counts.proposed, 'proposal')} that nobody has accepted yet`
      : '';
  return (
    <DialogButton
      small
      dialog={(close) => (
        <DownloadDialog
          title={shown?.at ? `Download version ${shown.at}` : 'Download'}
          shown={shown}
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
      <span className="max-sm:sr-only">Download</span>
    </DialogButton>
  );
}
