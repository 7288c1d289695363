export { ReferenceScreen as default } from '@/api-reference/reference-screen';

export const metadata = { title: 'API reference' };
