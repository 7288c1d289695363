export { PeopleScreen as default } from '@/people/people-screen';

export const metadata = { title: 'People' };
