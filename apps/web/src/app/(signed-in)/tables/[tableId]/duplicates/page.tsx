import { DuplicatesScreen } from '@/features/cleaning/duplicates/duplicates-screen';
import { DownloadButton } from '@/features/publishing/downloads/download-button';

export const metadata = { title: 'Duplicates' };

export default function DuplicatesPage() {
  return <DuplicatesScreen DownloadButton={DownloadButton} />;
}
