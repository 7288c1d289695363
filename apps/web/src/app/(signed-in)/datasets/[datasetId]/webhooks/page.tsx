export { WebhooksScreen as default } from '@/features/notices/webhooks/webhooks-screen';

export const metadata = { title: 'Webhooks' };
