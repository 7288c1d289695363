// What a worker does on nobody's behalf. None of this checks a permission, so the web app never imports it.

export { readAgentInput } from './agents/agent-input';
export { publishAnswer } from './agents/publish-answer';
export { publishMatches, readFinderInput } from './duplicates/matches';
export { publishFindings } from './findings/publish-findings';
export { readMethodSettings } from './formats/read-format';
export type { Run, RunKind } from './generated/client';
export { BUILT_IN_PROGRAMS } from './jobs/programs';
export { publishTasks, ROWS_QUEUED, readTakenRows } from './labelling/tasks';
export { publishReload } from './reload/publish-reload';
export { routeWork } from './routing/route-work';
export { RULE_AGENTS } from './rules/agents/rule-agents';
export { type Rulebook, readRulebook } from './rules/agents/rulebook';
export { type References, readReferences } from './rules/references';
export { type RuleEvidence, readRuleEvidence } from './rules/rule-evidence';
export {
  checkColumnRuns,
  clearColumnRuns,
  joinColumnRuns,
  publishColumn,
  readColumnInput,
  startColumnRuns,
} from './runs/column-runs';
export { type LearningInput, readLearningInput } from './runs/learning-input';
export { abandonAttempt, claimRun, failRun, releaseLease, renewLease, wakeSuccessor } from './runs/lease';
export { sweep } from './runs/sweep';
export { reportAlive, reportGone } from './services/health';
export { readImportedTable } from './snapshot/imported-column';
export { publishImport, readImportInput } from './uploads/publish-import';
