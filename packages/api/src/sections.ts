import { agentEndpoints } from './endpoints/agents';
import { cells } from './endpoints/cells';
import { connections } from './endpoints/connections';
import { datasets } from './endpoints/datasets';
import { duplicateRows } from './endpoints/duplicates';
import { exportsAndReleases } from './endpoints/exports';
import { files } from './endpoints/files';
import { fixes } from './endpoints/fixes';
import { history } from './endpoints/history';
import { jobs } from './endpoints/jobs';
import { labels } from './endpoints/labels';
import { recipes } from './endpoints/recipes';
import { reports } from './endpoints/reports';
import { review } from './endpoints/review';
import { rules } from './endpoints/rules';
import { runs } from './endpoints/runs';
import { scores } from './endpoints/scores';
import { steps } from './endpoints/steps';
import { tasks } from './endpoints/tasks';
import { verdicts } from './endpoints/verdicts';
import { type ApiDocument, describeApi } from './http/document';
import type { Section } from './http/endpoint';

// All of this is public, and promised for good: see docs/api.md for what may change.

export const SECTIONS: readonly Section[] = [
  datasets,
  files,
  cells,
  runs,
  labels,
  review,
  fixes,
  steps,
  duplicateRows,
  rules,
  recipes,
  jobs,
  tasks,
  reports,
  verdicts,
  history,
  scores,
  exportsAndReleases,
  connections,
  {
    name: 'Outside agents',
    description: 'For a program that finds or repairs errors for jobs. These take an agent’s key.',
    endpoints: agentEndpoints,
  },
];

const ABOUT = 'Load, clean and export tables from a program. A key can do what its owner can, and no more.';

let described: ApiDocument | undefined;

export function apiDocument(): ApiDocument {
  described ??= describeApi(SECTIONS, ABOUT);
  return described;
}
