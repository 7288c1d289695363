import { ReloadScreen } from '@/reload/reload-screen';

export const metadata = { title: 'Load the next file' };

export default async function ReloadPage({ params }: PageProps<'/tables/[tableId]/loads/[uploadId]'>) {
  return <ReloadScreen uploadId={(await params).uploadId} />;
}
