export { MethodsScreen as default } from '@/dashboards/methods-screen';

export const metadata = { title: 'Methods' };
