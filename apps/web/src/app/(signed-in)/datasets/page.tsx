export { DatasetsScreen as default } from '@/datasets/datasets-screen';

export const metadata = { title: 'Datasets' };
