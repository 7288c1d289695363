export { CompareScreen as default } from '@/history/compare-screen';

export const metadata = { title: 'Compare versions' };
