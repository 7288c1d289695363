export { TeamScreen as default } from '@/team/team-screen';

export const metadata = { title: 'Team' };
