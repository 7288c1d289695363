export { LoadsScreen as default } from '@/features/tables/reload/loads-screen';

export const metadata = { title: 'Files' };
