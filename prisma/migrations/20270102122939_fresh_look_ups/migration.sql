-- AlterTable
ALTER TABLE "RecipeStep" ADD COLUMN     "copiedIds" INTEGER[] DEFAULT ARRAY[]::INTEGER[];

-- AlterTable
ALTER TABLE "StepPlan" ADD COLUMN     "lookedUp" TEXT[] DEFAULT ARRAY[]::TEXT[];
