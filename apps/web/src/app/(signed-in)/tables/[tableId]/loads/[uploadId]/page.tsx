import { ReloadScreen } from '@/features/tables/reload/reload-screen';

export const metadata = { title: 'Load the next file' };

export default async function ReloadPage({ params }: PageProps<'/tables/[tableId]/loads/[uploadId]'>) {
  return <ReloadScreen uploadId={(await params).uploadId} />;
}
