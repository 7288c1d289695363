export { DatasetsScreen as default } from '@/features/tables/datasets/datasets-screen';

export const metadata = { title: 'Datasets' };
