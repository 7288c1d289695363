export { KeysScreen as default } from '@/api-keys/keys-screen';

export const metadata = { title: 'API keys' };
