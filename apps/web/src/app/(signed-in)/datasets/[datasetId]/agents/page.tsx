export { AgentsScreen as default } from '@/features/work/agents/agents-screen';

export const metadata = { title: 'Agents' };
