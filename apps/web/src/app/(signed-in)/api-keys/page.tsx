export { KeysScreen as default } from '@/features/access/api-keys/keys-screen';

export const metadata = { title: 'API keys' };
