export { ConnectionsScreen as default } from '@/features/tables/connections/connections-screen';

export const metadata = { title: 'Connections' };
