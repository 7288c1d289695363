export { TeamScreen as default } from '@/features/access/team/team-screen';

export const metadata = { title: 'Team' };
