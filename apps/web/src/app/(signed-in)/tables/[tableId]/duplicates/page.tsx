export { DuplicatesScreen as default } from '@/features/cleaning/duplicates/duplicates-screen';

export const metadata = { title: 'Duplicates' };
