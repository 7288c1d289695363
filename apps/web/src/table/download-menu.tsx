import { count } from '@emend/core/plain-words';
import { Download } from 'lucide-react';
import { Menu, MenuDownload } from '@/controls/menu';
import { useTableState } from './table-context';

export function DownloadMenu() {
  const { id, counts } = useTableState();
  const href = `/internal/download/${id}`;
  return (
    <Menu
      trigger={
        <>
          <Download />
          Download
        </>
      }
    >
      <MenuDownload href={href}>
        <span className="block font-medium">Exact CSV</span>
        <span className="text-muted">For programs. Every value as it stands.</span>
      </MenuDownload>
      <MenuDownload href={`${href}?spreadsheet`}>
        <span className="block font-medium">CSV for spreadsheets</span>
        <span className="text-muted">Text that looks like a formula is disarmed.</span>
      </MenuDownload>
      <p className="mt-1 border-t px-2.5 pt-2 pb-1.5 text-muted text-xs">
        Holds {count(counts.repaired, 'repaired cell')}.
        {counts.proposed > 0 &&
          ` Leaves out ${count(counts.proposed, 'proposal')} that nobody has accepted yet.`}
      </p>
    </Menu>
  );
}
