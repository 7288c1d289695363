export { WorkloadScreen as default } from '@/features/trust/dashboards/workload-screen';

export const metadata = { title: 'Workload' };
