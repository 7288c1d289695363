import { warning } from './cleaning/bulk/rule-warnings';
import { checking, listingViolations } from './cleaning/rules/read-check';
import { mining } from './cleaning/rules/suggest-rules';
import { hashing } from './publishing/releases/freeze-release';
import { planning } from './work/jobs/plan-job';

/** All that a request may hand to a worker. */
export const HEAVY_WORK = [checking, listingViolations, warning, mining, hashing, planning];
