import { notFound } from 'next/navigation';
import { SourceScreen } from '@/features/trust/dashboards/source/source-screen';

export const metadata = { title: 'Reliability' };

export default async function SourcePage({
  params,
}: PageProps<'/datasets/[datasetId]/dashboard/source/[factorId]'>) {
  const { factorId } = await params;
  if (!/^\d{1,9}$/.test(factorId)) notFound();
  return <SourceScreen factorId={Number(factorId)} />;
}
