export { RunsScreen as default } from '@/runs/runs-screen';

export const metadata = { title: 'Runs' };
