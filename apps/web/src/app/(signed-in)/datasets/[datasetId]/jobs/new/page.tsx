export { NewJobScreen as default } from '@/jobs/form/new-job-screen';

export const metadata = { title: 'New job' };
