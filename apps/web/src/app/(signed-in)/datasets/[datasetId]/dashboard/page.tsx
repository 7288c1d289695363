export { OverviewScreen as default } from '@/dashboards/overview/overview-screen';

export const metadata = { title: 'Dashboard' };
