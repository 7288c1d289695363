export { HistoryScreen as default } from '@/features/publishing/history/history-screen';

export const metadata = { title: 'History' };
