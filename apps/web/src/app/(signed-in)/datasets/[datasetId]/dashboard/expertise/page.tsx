export { ExpertiseScreen as default } from '@/dashboards/expertise-screen';

export const metadata = { title: 'Expertise' };
