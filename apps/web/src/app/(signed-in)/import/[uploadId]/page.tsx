import { ImportScreen } from '@/features/tables/import/import-screen';

export const metadata = { title: 'Import' };

export default async function ImportPage({ params }: PageProps<'/import/[uploadId]'>) {
  return <ImportScreen uploadId={(await params).uploadId} />;
}
