import { notFound } from 'next/navigation';
import { PartyScreen } from '@/features/trust/dashboards/party/party-screen';

export const metadata = { title: 'Reliability' };

export default async function PartyPage({
  params,
}: PageProps<'/datasets/[datasetId]/dashboard/party/[factorId]'>) {
  const { factorId } = await params;
  if (!/^\d{1,9}$/.test(factorId)) notFound();
  return <PartyScreen factorId={Number(factorId)} />;
}
