export { JobsScreen as default } from '@/features/work/jobs/jobs-screen';

export const metadata = { title: 'Jobs' };
