export { LoadQualityScreen as default } from '@/features/trust/dashboards/load-quality-screen';

export const metadata = { title: 'Loads' };
