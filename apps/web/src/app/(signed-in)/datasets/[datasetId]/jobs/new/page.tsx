export { NewJobScreen as default } from '@/features/work/jobs/form/new-job-screen';

export const metadata = { title: 'New job' };
