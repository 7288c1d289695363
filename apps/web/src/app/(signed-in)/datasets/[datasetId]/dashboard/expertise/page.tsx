export { ExpertiseScreen as default } from '@/features/trust/dashboards/expertise-screen';

export const metadata = { title: 'Expertise' };
