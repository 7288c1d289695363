export { MethodsScreen as default } from '@/features/trust/dashboards/methods-screen';

export const metadata = { title: 'Methods' };
