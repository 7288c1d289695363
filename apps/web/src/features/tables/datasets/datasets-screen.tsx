import { TopBar } from '@/features/access/accounts/top-bar';
import { DatasetList } from './dataset-list';

export function DatasetsScreen() {
  return (
    <>
      <TopBar />
      <main className="flex-1 overflow-auto">
        <div className="page-column">
          <DatasetList />
        </div>
      </main>
    </>
  );
}
