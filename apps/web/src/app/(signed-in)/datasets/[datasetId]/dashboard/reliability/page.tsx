export { ReliabilityScreen as default } from '@/features/trust/dashboards/reliability/reliability-screen';

export const metadata = { title: 'Reliability' };
