export { TeamScreen as default } from '@/features/tables/team/team-screen';

export const metadata = { title: 'Team' };
