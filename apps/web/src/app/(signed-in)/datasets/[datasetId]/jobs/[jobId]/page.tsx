import { JobScreen } from '@/features/work/jobs/run/job-screen';

export const metadata = { title: 'Job' };

export default async function JobPage({ params }: PageProps<'/datasets/[datasetId]/jobs/[jobId]'>) {
  return <JobScreen jobId={(await params).jobId} />;
}
