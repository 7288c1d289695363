export { CompareScreen as default } from '@/features/publishing/history/compare-screen';

export const metadata = { title: 'Compare versions' };
