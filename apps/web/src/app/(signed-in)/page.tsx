export { InboxScreen as default } from '@/features/work/inbox/inbox-screen';

export const metadata = { title: 'Inbox' };
