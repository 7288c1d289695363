export { AgentsScreen as default } from '@/outside/agents-screen';

export const metadata = { title: 'Agents' };
