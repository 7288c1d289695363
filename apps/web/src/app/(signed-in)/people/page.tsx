export { PeopleScreen as default } from '@/features/access/people/people-screen';

export const metadata = { title: 'People' };
