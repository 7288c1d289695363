export { JobsScreen as default } from '@/jobs/jobs-screen';

export const metadata = { title: 'Jobs' };
