export { RunsScreen as default } from '@/features/cleaning/runs/runs-screen';

export const metadata = { title: 'Runs' };
