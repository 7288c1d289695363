export { LoadsScreen as default } from '@/reload/loads-screen';

export const metadata = { title: 'Files' };
