import { applying } from './cleaning/bulk/apply-fix';
import { learning } from './cleaning/bulk/learn-fix';
import { clustering } from './cleaning/bulk/list-clusters';
import { previewing } from './cleaning/bulk/preview-fix';
import { typing } from './cleaning/recipe/export-recipe';
import { suggestingSplit } from './cleaning/reshape/suggest-split';
import { tidying } from './cleaning/review/accept-tidyings';
import { deciding } from './cleaning/review/decide-proposals';
import { checkingEdit } from './cleaning/rules/check-edit';
import { checking, listingViolations } from './cleaning/rules/read-check';
import { mining } from './cleaning/rules/suggest-rules';
import { retracting } from './ledger/undo-changeset';
import type { HeavyWork } from './platform/runs/heavy-work';
import { exporting } from './publishing/exports/export-table';
import { comparing } from './publishing/history/compare-versions';
import { tryingUndo } from './publishing/history/preview-undo-changeset';
import { packing } from './publishing/releases/export-audit-pack';
import { hashing } from './publishing/releases/freeze-release';
import { findingRecurring } from './tables/reload/list-recurring';
import { countingBlanks } from './trust/dashboards/get-load-quality';
import { planning } from './work/jobs/plan-job';
import { applyingRecipe } from './work/steps/apply-recipe';
import { stepping } from './work/steps/apply-step';
import { tryingRecipe } from './work/steps/preview-recipe';
import { repairing } from './work/tasks/repair-pattern';
import { judging } from './work/validation/judge-pattern';

/** All that a request may hand to a worker. */
export const HEAVY_WORK: readonly HeavyWork<never, unknown>[] = [
  checking,
  checkingEdit,
  listingViolations,
  mining,
  previewing,
  applying,
  clustering,
  learning,
  deciding,
  tidying,
  repairing,
  judging,
  typing,
  suggestingSplit,
  comparing,
  tryingUndo,
  hashing,
  findingRecurring,
  countingBlanks,
  planning,
  applyingRecipe,
  tryingRecipe,
  stepping,
  retracting,
];
export const HEAVY_FILES = [exporting, packing];
