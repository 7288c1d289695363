export { HistoryScreen as default } from '@/history/history-screen';

export const metadata = { title: 'History' };
