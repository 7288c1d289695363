export { WorkloadScreen as default } from '@/dashboards/workload-screen';

export const metadata = { title: 'Workload' };
