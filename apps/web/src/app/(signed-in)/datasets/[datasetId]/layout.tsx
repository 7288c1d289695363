import { DatasetShell } from '@/features/tables/datasets/dataset-shell';

export default async function DatasetLayout({ params, children }: LayoutProps<'/datasets/[datasetId]'>) {
  const { datasetId } = await params;
  return (
    <DatasetShell key={datasetId} datasetId={datasetId}>
      {children}
    </DatasetShell>
  );
}
