export { ReviewScreen as default } from '@/features/cleaning/review/review-screen';

export const metadata = { title: 'Review' };
