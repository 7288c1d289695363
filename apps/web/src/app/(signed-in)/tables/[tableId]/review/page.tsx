export { ReviewScreen as default } from '@/review/review-screen';

export const metadata = { title: 'Review' };
