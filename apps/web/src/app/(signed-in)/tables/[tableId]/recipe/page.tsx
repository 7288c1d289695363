export { RecipeScreen as default } from '@/features/cleaning/recipe/recipe-screen';

export const metadata = { title: 'Recipe' };
