-- DropForeignKey
ALTER TABLE "Decision" DROP CONSTRAINT "Decision_columnId_fkey";

-- DropForeignKey
ALTER TABLE "Decision" DROP CONSTRAINT "Decision_columnId_row_repairVersion_fkey";

-- DropForeignKey
ALTER TABLE "Repair" DROP CONSTRAINT "Repair_columnId_fkey";

-- DropForeignKey
ALTER TABLE "Repair" DROP CONSTRAINT "Repair_factorSetId_fkey";
