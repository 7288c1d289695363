export { LabellingScreen as default } from '@/labelling/labelling-screen';

export const metadata = { title: 'Label' };
