export { OverviewScreen as default } from '@/features/trust/dashboards/overview/overview-screen';

export const metadata = { title: 'Dashboard' };
