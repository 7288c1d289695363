export { ReleasesScreen as default } from '@/releases/releases-screen';

export const metadata = { title: 'Releases' };
