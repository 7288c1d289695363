import { notFound } from 'next/navigation';
import { CellPanelProvider } from '@/features/tables/cell/panel-slot';
import { CellPanel } from '@/features/trust/cell-panel/cell-panel';
import { WorkScreen } from '@/features/work/tasks/work-screen';

export const metadata = { title: 'Tasks' };

export default async function WorkPage({ params }: PageProps<'/work/[kind]'>) {
  const { kind } = await params;
  if (kind !== 'repair' && kind !== 'validate') notFound();
  return (
    <CellPanelProvider panel={CellPanel}>
      <WorkScreen key={kind} kind={kind} />
    </CellPanelProvider>
  );
}
