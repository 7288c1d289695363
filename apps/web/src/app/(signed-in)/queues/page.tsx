export { QueuesScreen as default } from '@/features/work/queues/queues-screen';

export const metadata = { title: 'Queues' };
