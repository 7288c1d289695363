import { notFound } from 'next/navigation';
import { WorkScreen } from '@/features/work/tasks/work-screen';

export const metadata = { title: 'Tasks' };

export default async function WorkPage({ params }: PageProps<'/work/[kind]'>) {
  const { kind } = await params;
  if (kind !== 'repair' && kind !== 'validate') notFound();
  return <WorkScreen key={kind} kind={kind} />;
}
