export { ReleasesScreen as default } from '@/features/publishing/releases/releases-screen';

export const metadata = { title: 'Releases' };
