export { ReliabilityScreen as default } from '@/dashboards/reliability/reliability-screen';

export const metadata = { title: 'Reliability' };
