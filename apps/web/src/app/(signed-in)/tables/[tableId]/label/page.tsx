export { LabellingScreen as default } from '@/features/cleaning/labelling/labelling-screen';

export const metadata = { title: 'Label' };
