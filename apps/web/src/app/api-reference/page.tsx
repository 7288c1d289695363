export { ReferenceScreen as default } from '@/features/publishing/api-reference/reference-screen';

export const metadata = { title: 'API reference' };
