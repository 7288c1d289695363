export { DuplicatesScreen as default } from '@/duplicates/duplicates-screen';

export const metadata = { title: 'Duplicates' };
