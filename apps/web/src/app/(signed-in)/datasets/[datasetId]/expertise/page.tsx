export { ExpertiseScreen as default } from '@/team/expertise-screen';

export const metadata = { title: 'Expertise' };
