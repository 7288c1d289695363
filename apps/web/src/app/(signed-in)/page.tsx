export { InboxScreen as default } from '@/inbox/inbox-screen';

export const metadata = { title: 'Inbox' };
