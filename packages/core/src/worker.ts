// What a worker does on nobody's behalf. None of this checks a permission, so the web app never imports it.

export { publishMatches, readFinderInput } from './cleaning/duplicates/matches';
export { BUILT_IN_PROGRAMS, FROM_REVIEW } from './cleaning/factors/programs';
export { publishFindings } from './cleaning/findings/publish-findings';
export { openFindings } from './cleaning/findings/stored-findings';
export { readLabels } from './cleaning/labelling/read-labels';
export { publishTasks, ROWS_QUEUED, readTakenRows } from './cleaning/labelling/tasks';
export { RULE_AGENTS } from './cleaning/rules/agents/rule-agents';
export { type Rulebook, readRulebook } from './cleaning/rules/agents/rulebook';
export { type References, readReferences } from './cleaning/rules/references';
export { type RuleEvidence, readRuleEvidence } from './cleaning/rules/rule-evidence';
export {
  type ColumnOrder,
  checkColumnRuns,
  clearColumnRuns,
  orderColumnRuns,
  parentLost,
  publishColumn,
  publishStudy,
  readColumnInput,
  readColumnResults,
  readShared,
} from './cleaning/runs/column-runs';
export {
  type LearningInput,
  type LearningTable,
  readLearningInput,
  readLearningTable,
} from './cleaning/runs/learning-input';
export { isOvertaken, restBefore } from './cleaning/runs/pace-runs';
export type { Run, RunKind } from './generated/client';
export { HEAVY_FILES, HEAVY_WORK } from './heavy-work';
export { baseKey, readImportedColumn } from './ledger/snapshot/imported-column';
export { readPresentRows } from './ledger/snapshot/present-rows';
export { runCourier } from './notices/deliveries/courier';
export { writeDownload } from './platform/runs/heavy-file';
export { answerRequest, requestWork } from './platform/runs/heavy-work';
export {
  abandonAttempt,
  claimRun,
  failRun,
  releaseLease,
  renewLease,
  wakeSuccessor,
} from './platform/runs/lease';
export { reportAlive, reportGone } from './platform/services/health';
export { advanceSchedules, keepSchedules } from './publishing/schedules/advance-schedules';
export { runWriteBack } from './publishing/write-backs/run-write-back';
export { extractSource } from './tables/connections/extract-source';
export { readMethodSettings } from './tables/formats/read-format';
export { publishImport, readImportInput } from './tables/uploads/publish-import';
export { readAgentInput } from './work/agents/agent-input';
export { publishAnswer } from './work/agents/publish-answer';
export { refuseTooManyFlags } from './work/jobs/cell-limits';
export { readOpenFindings } from './work/jobs/forecast';
export { sweep } from './work/operations/sweep';
export { mapRefresh } from './work/reload/map-refresh';
export { publishReload } from './work/reload/publish-reload';
export { routeWork } from './work/routing/route-work';
