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
import type { HeavyWork, Titles } from './platform/runs/heavy-work';
import { exporting } from './publishing/exports/export-table';
import { comparing } from './publishing/history/compare-versions';
import { tryingUndo } from './publishing/history/preview-undo-changeset';
import { packing } from './publishing/releases/export-audit-pack';
import { hashing } from './publishing/releases/freeze-release';
import { findingRecurring } from './tables/reload/list-recurring';
import { settling } from './tables/reload/settle-conflicts';
import { tryingUndoSource, undoingSource } from './trust/actions/undo-source';
import { countingBlanks } from './trust/dashboards/get-load-quality';
import { planning } from './work/jobs/plan-job';
import { applyingRecipe } from './work/steps/apply-recipe';
import { stepping } from './work/steps/apply-step';
import { tryingRecipe } from './work/steps/preview-recipe';
import { repairing } from './work/tasks/repair-pattern';
import { judging } from './work/validation/judge-pattern';

/** All that a request may hand to a worker. */
export const HEAVY_WORK: Titles = new Map<HeavyWork<never, unknown>, string>([
  [checking, 'Checking rules'],
  [checkingEdit, 'Checking the edit'],
  [listingViolations, 'Checking the rule'],
  [mining, 'Looking for rules'],
  [previewing, 'Trying the fix'],
  [applying, 'Making the fix'],
  [clustering, 'Grouping spellings'],
  [learning, 'Learning the fix'],
  [deciding, 'Deciding the pattern'],
  [tidying, 'Accepting the tidyings'],
  [repairing, 'Deciding the pattern'],
  [judging, 'Validating the pattern'],
  [typing, 'Writing the recipe'],
  [suggestingSplit, 'Looking for a split'],
  [comparing, 'Comparing the versions'],
  [tryingUndo, 'Trying the undo'],
  [hashing, 'Freezing the release'],
  [countingBlanks, 'Counting blanks'],
  [planning, 'Planning the job'],
  [applyingRecipe, 'Running the recipe'],
  [tryingRecipe, 'Trying the recipe'],
  [stepping, 'Making the step'],
  [retracting, 'Undoing or redoing'],
  [settling, 'Settling the conflicts'],
  [findingRecurring, 'Looking for errors that came back'],
  [tryingUndoSource, 'Finding the source’s work'],
  [undoingSource, 'Taking back the source’s work'],
]);
export const HEAVY_FILES = new Map<HeavyWork<never, AsyncIterable<Uint8Array>>, string>([
  [exporting, 'Writing the file'],
  [packing, 'Writing the audit pack'],
]);
