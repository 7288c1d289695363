export { QueuesScreen as default } from '@/queues/queues-screen';

export const metadata = { title: 'Queues' };
