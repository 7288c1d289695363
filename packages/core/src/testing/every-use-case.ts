import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { postgresConnection } from '@emend/connectors/testing';
import { writeRecipe } from '@emend/recipe';
import { ALL_ROLES } from '../access/permissions';
import type { Role, TaskKind } from '../generated/client';
import * as core from '../index';
import { whereInForce } from '../platform/table/in-force';
import type { Context, SignedInContext } from '../platform/use-case';
import { packCells } from '../publishing/write-backs/record';
import { addPerson, type TestServices, upload } from './services';
import { ANYONE, cellsOf, defineJob } from './test-jobs';
import { writeRule } from './test-rules';
import { importRows, type TestTable } from './test-table';

const { useCases, Refusal, checkHealth, closeServices, servicesFromEnvironment, ...others } = core;

/** All that core exports for a person to call. */
export const EXPORTED: Record<string, (context: Context, input: never) => Promise<unknown>> = {
  ...useCases,
  ...others,
};

/** Where a use-case is tried. */
export interface Scene {
  /** In the hands of an admin of the installation. */
  readonly table: TestTable;
  readonly person: SignedInContext;
  readonly row: number;
  readonly column: number;
  /** A cleaning run that proposes something for the cell, and a job that is under way. */
  readonly runId: string;
  readonly jobId: string;
}

/** The roles that may use it, unless it is for all who are signed in, or for admins of the installation alone. */
type Allowed = readonly Role[] | 'signedIn' | 'installation';

/** Sets the scene, and says how the input differs from the one that all get. */
type Prepare = (scene: Scene) => object | Promise<object>;

const WORKERS = ALL_ROLES.filter((role) => role !== 'manager');
const CURATORS = ['curator', 'admin'] as const;
const VALIDATORS = ['validator', 'admin'] as const;
const OVERSEERS = ['manager', 'admin'] as const;
const EXPERTS = ['expert', 'admin'] as const;
const ADMINS = ['admin'] as const;

const asAdmin = ({ table, person }: Scene) =>
  table.as({ ...table.person, actor: { ...person.actor, isAdmin: true } });
const edit = ({ table, row, column }: Scene, by = table) => by.set(row, column, randomUUID());
async function undoneEdit(scene: Scene) {
  const { version } = await edit(scene);
  await scene.table.undo(version);
  return { version };
}
async function undoneReport(scene: Scene) {
  const { table, person, row, column } = scene;
  await edit(scene);
  // A manager can make no change of their own to redo.
  const own = await table
    .as(person)
    .report(row, column)
    .catch(() => undefined);
  if (!own) return undoneEdit(scene);
  await table.as(person).undo(own.version);
  return { version: own.version };
}
const allRight = (table: TestTable) => table.columnIds.map(() => ({ kind: 'right' as const }));
/** Somebody who is suspended can make none, and meets another's. */
function ownLabel(scene: Scene) {
  const label = (by: TestTable) => by.label(scene.row, allRight(scene.table));
  return label(asAdmin(scene)).catch(() => label(scene.table));
}
const ownUpload = async (scene: Scene) => ({ uploadId: await upload(asAdmin(scene).person, 'a') });
const trialOf = ({ columnIds }: TestTable) => ({ mapping: columnIds, keyColumnIds: [], isTrial: true });
const someone = async ({ table }: Scene) => ({ userId: (await addPerson(table.person, 'Someone')).actor.id });

const task = (kind: TaskKind) => async (scene: Scene) => {
  const { table, person, row, column, jobId } = scene;
  await edit(scene);
  const { id: jobRunId } = await person.db.jobRun.findFirstOrThrow({ where: { jobId } });
  const cell = { tableId: table.tableId, columnId: table.columnIds[column], row, rows: [row] };
  const { id } = await person.db.task.create({
    data: { ...cell, kind, jobRunId, assigneeId: person.actor.id },
  });
  return { taskId: id, which: { taskIds: [id] } };
};

const AGENT = { does: ['detect' as const], timeoutMinutes: 1 };
const outsideAgent = ({ table }: Scene) =>
  useCases.registerAgent(table.person, { ...AGENT, datasetId: table.datasetId, name: randomUUID() });

/** The dataset's only one, with a delivery. */
async function webhook({ table: { person, datasetId } }: Scene) {
  await person.db.webhook.deleteMany({ where: { datasetId } });
  const settings = { form: 'standard' as const, kinds: ['run.failed' as const], mayBePrivate: true };
  const made = { ...settings, datasetId, name: 'Hook', url: 'http://127.0.0.1:9' };
  const admin = { ...person, actor: { ...person.actor, isAdmin: true } };
  const { webhookId } = await useCases.saveWebhook(admin, made);
  await useCases.testWebhook(admin, { datasetId, webhookId });
  const { id: deliveryId } = await person.db.delivery.findFirstOrThrow({ where: { webhookId } });
  return { ...settings, webhookId, deliveryId };
}

async function ownCells({ table, person }: Scene) {
  const columns = await useCases.getTable(person, table).then(
    ({ columns }) => columns,
    () => [],
  );
  return { cells: columns.map(() => ({ kind: 'right' })) };
}

async function idleJob({ table }: Scene) {
  const definition = defineJob(table, { detectors: ANYONE });
  const job = await table.person.db.job.create({
    data: { datasetId: table.datasetId, name: 'Idle', definition },
  });
  return { jobId: job.id };
}

async function knowledge({ table, column }: Scene) {
  const data = { ...cellsOf(table, [column]), filter: [], userId: table.person.actor.id };
  return { knowledgeId: (await table.person.db.knowledge.create({ data })).id };
}

async function source({ table: { person, tableId } }: Scene) {
  const factor = { tableId, role: 'rule' as const, key: randomUUID(), name: 'A rule' };
  return { factorId: (await person.db.factor.create({ data: factor })).id };
}

/** Of the scene's row and a later one. */
async function match({ table, row }: Scene) {
  const { person, tableId } = table;
  const rows = [row, (row + 2) % (await table.rows()).length].sort((a, b) => a - b);
  const data = { version: 1, found: { matches: [{ rows, probability: 1, reason: '' }], questions: [] } };
  await person.db.matches.upsert({ where: { tableId }, create: { tableId, ...data }, update: data });
  return { foundAt: 1 };
}

async function twinDataset({ table: { person, datasetId: original } }: Scene) {
  const { db } = person;
  const { id: datasetId } = await db.dataset.create({ data: { name: 'Twin' } });
  const where = { datasetId: original };
  await db.membership.createMany({
    data: (await db.membership.findMany({ where })).map((role) => ({ ...role, datasetId })),
  });
  await db.groupRole.createMany({
    data: (await db.groupRole.findMany({ where })).map((role) => ({ ...role, datasetId })),
  });
  return { datasetId };
}

/** In a table of its own, as a load would end the scene's run. */
async function conflict({ table: { person, datasetId } }: Scene) {
  const file = (town: string) => [
    ['id', 'town'],
    ['1', town],
  ];
  const table = await importRows(person, file('Leds'), { name: randomUUID(), datasetId });
  await table.set(0, 1, 'Leeds');
  await table.reload(file('Hull'));
  return { ...(await table.write()), all: 'ours' };
}

/** One that no other attempt has, on the scene's column. */
const freshRule = ({ table, column }: Scene) => ({
  definition: { kind: 'allowedValues' as const, column: table.columnIds[column], values: [randomUUID()] },
});

const rule = async (scene: Scene) => ({
  ruleId: await writeRule(scene.table, freshRule(scene).definition),
  note: 'No',
  cells: [{ columnId: scene.table.columnIds[scene.column], row: scene.row }],
});

async function dispute(scene: Scene) {
  const input = { ...(await rule(scene)), number: 1 };
  return { ...input, ...(await useCases.disputeRule(scene.table.person, input)), outcome: 'retired' };
}

/** Of the scene's cell alone. */
async function previewedFix(scene: Scene) {
  const { table, row, column } = scene;
  const fix = { kind: 'identical' as const, from: randomUUID(), to: randomUUID() };
  await table.set(row, column, fix.from);
  const input = { ...(await table.write()), columnId: table.columnIds[column], fix };
  return { fix, digest: (await useCases.previewFix(table.person, { ...input, limit: 0 })).digest };
}

/** To the name that it has, so that the table stays as the other use-cases expect it. */
async function renaming({ table: { person, tableId }, column }: Scene) {
  const { title } = (await useCases.getTable(person, { tableId })).columns[column];
  return { step: { kind: 'rename', column: title, to: title }, rows: undefined };
}

/** Of one step, which changes no cell. */
async function recipe({ table, column }: Scene) {
  const { title } = (await useCases.getTable(table.person, table)).columns[column];
  return {
    source: {
      text: writeRecipe({ steps: [{ title: '', step: { kind: 'map', column: title, pairs: [] } }] }),
    },
  };
}

async function recipeStep(scene: Scene) {
  const { table } = scene;
  await useCases.applyRecipe(table.person, { ...(await table.write()), ...(await recipe(scene)) });
  return { stepId: (await useCases.getRecipe(table.person, table)).steps[0].id, isOff: true };
}

/** The table's first, or a new one. */
async function release({ table: { person, tableId } }: Scene) {
  const frozen = await person.db.release.findFirst({ where: { tableId } });
  return frozen ? { releaseId: frozen.id } : useCases.freezeRelease(person, { tableId, name: 'Frozen' });
}

/** A view of the scene's row alone. */
async function ownRow({ table, row, column }: Scene) {
  const search = randomUUID();
  await table.set(row, column, search);
  return { view: { search }, rowCount: 1, note: 'Odd' };
}

async function failedRun({ table }: Scene) {
  const { db, actor } = table.person;
  const data = { datasetId: (await db.dataset.create({ data: { name: 'Idle' } })).id, requesterId: actor.id };
  return { runId: (await db.run.create({ data: { ...data, kind: 'route', state: 'failed' } })).id };
}

/** A run that would tidy the scene's column in the last row, which is opened again if an earlier attempt took it. */
async function tidying({ table, column }: Scene) {
  const where = {
    tableId: table.tableId,
    summary: { contains: 'sure tidying' },
    kind: 'review' as const,
    ...whereInForce(),
  };
  for (const { version } of await table.person.db.changeset.findMany({ where })) await table.undo(version);
  const proposal = {
    row: (await table.rows()).length - 1,
    after: randomUUID(),
    confidence: 1,
    isTidying: true,
  };
  return {
    runId: await table.propose(table.columnIds.map((_, place) => (place === column ? [proposal] : []))),
  };
}

/** The server's own first database, which has no tables. */
const elsewhere = ({ table }: Scene) => ({
  ...postgresConnection((table.person as TestServices & SignedInContext).settings.databaseUrl),
  database: 'postgres',
});

async function connection(scene: Scene) {
  const { person, datasetId } = scene.table;
  const { connectionId } = await useCases.saveConnection(person, { ...elsewhere(scene), name: randomUUID() });
  await useCases.setGrant(person, { connectionId, datasetId, access: 'write' });
  return { connectionId, access: 'read', source: { table: 'orders' }, from: null };
}

/** With nothing under way that another attempt began. */
async function sourced(scene: Scene) {
  const { person, tableId } = scene.table;
  await person.db.run.updateMany({
    where: { tableId, kind: { in: ['import', 'send'] } },
    data: { state: 'failed' },
  });
  const from = await connection(scene);
  await useCases.setTableSource(person, { tableId, from });
  return {
    ...(await release(scene)),
    isTrial: true,
    to: { kind: 'table', connectionId: from.connectionId, table: 'clean' } as const,
  };
}

/** As if it were a dry run that would write the scene's cell. */
async function writeBack(scene: Scene) {
  const { table, row, column } = scene;
  const { writeBackId } = await useCases.sendRelease(table.person, { ...table, ...(await sourced(scene)) });
  const [columnId, was] = [table.columnIds[column], (await table.rows())[row]?.[column] ?? ''];
  const cells = await packCells({
    shape: {
      kind: 'postgres',
      key: [],
      columns: ['id', 'a'].map((name) => ({ name, type: 'text', family: 'text', isNullable: true })),
    },
    key: ['id'],
    changes: [{ row, columnId, key: ['1'], column: 'a', was, now: 'new', status: 'written' }],
  });
  const runs = { updateMany: { where: {}, data: { state: 'succeeded' as const } } };
  const data = { action: 'check', summary: { counts: { written: 1 } }, columnIds: [columnId], cells, runs };
  await table.person.db.writeBack.update({ where: { id: writeBackId }, data });
  return { writeBackId, step: 'apply', show: 'written' };
}

/** With a held load. */
async function scheduled(scene: Scene) {
  const { person, tableId } = scene.table;
  await sourced(scene);
  const times = { every: 'day', time: '06:00', timeZone: 'UTC', jobId: null } as const;
  await useCases.saveSchedule(person, { tableId, ...times });
  const tick = await person.db.tick.create({
    data: { tableId, at: new Date(), isByHand: true, state: 'held' },
  });
  return { ...times, tickId: tick.id, choice: 'drop', isPaused: true };
}

const allJobs = () => ({ jobId: undefined });

/** A line for each use-case, or for each way of using it after its name. Those that only read come first. */
export const USE_CASES: Record<string, readonly [Allowed, Prepare?]> = {
  listDatasets: ['signedIn'],
  getInbox: ['signedIn'],
  listReports: ['signedIn'],
  listRequests: ['signedIn'],
  cancelRequest: ['signedIn', () => ({ requestId: randomUUID() })],
  getAbsence: ['signedIn'],
  getMailChoices: ['signedIn'],
  setMailChoices: ['signedIn', () => ({ digest: 'daily', muted: [] })],
  listApiKeys: ['signedIn'],
  getDataset: [ALL_ROLES],
  getTable: [ALL_ROLES],
  listLoads: [ALL_ROLES],
  listRecurring: [ALL_ROLES],
  listLoadedFindings: [ALL_ROLES],
  getRecipe: [ALL_ROLES],
  exportRecipe: [ALL_ROLES],
  previewRecipe: [CURATORS, recipe],
  listConflicts: [ALL_ROLES],
  getDownloadOptions: [ALL_ROLES],
  exportTable: [ALL_ROLES],
  'exportTable of changes': [ALL_ROLES, () => ({ content: 'changes' })],
  'exportTable of what is unresolved': [ALL_ROLES, () => ({ content: 'unresolved' })],
  'exportTable of a release': [
    ALL_ROLES,
    async (scene) => ({ ...(await release(scene)), content: 'unresolved' }),
  ],
  exportAuditPack: [ALL_ROLES, release],
  listReleases: [ALL_ROLES],
  getCell: [ALL_ROLES],
  readRows: [ALL_ROLES],
  findRow: [ALL_ROLES],
  listRows: [ALL_ROLES],
  listOpenProposals: [ALL_ROLES, () => ({ columnId: undefined, pattern: undefined })],
  listReportedCells: [ALL_ROLES],
  listVerdicts: [ALL_ROLES],
  listLabels: [CURATORS],
  'listTasks of one’s own': ['signedIn', () => ({ ...allJobs(), kind: undefined })],
  'listTasks of a job': [OVERSEERS, () => ({ kind: undefined })],
  readCells: [ALL_ROLES],
  findRowsSeen: [ALL_ROLES, (scene) => ownRow(scene)],
  getProfiles: [ALL_ROLES],
  countColumnFacet: [ALL_ROLES, () => ({ by: 'value', order: 'name' })],
  countRuleFacets: [ALL_ROLES, rule],
  countStateFacet: [ALL_ROLES],
  listChangesets: [ALL_ROLES, () => ({ kind: undefined })],
  listChangesetCells: [ALL_ROLES, edit],
  compareVersions: [
    ALL_ROLES,
    async ({ table }) => ({ from: 1, to: await table.version(), show: 'cells', columnId: undefined }),
  ],
  getColumnFormat: [ALL_ROLES],
  previewFormat: [ALL_ROLES],
  listPatterns: [ALL_ROLES],
  listProposals: [ALL_ROLES],
  getRun: [ALL_ROLES],
  listRuns: [ALL_ROLES],
  getProgress: [ALL_ROLES],
  getProvenance: [ALL_ROLES],
  listRules: [ALL_ROLES],
  exportRules: [ALL_ROLES],
  checkEdit: [ALL_ROLES],
  getRule: [ALL_ROLES, rule],
  previewRule: [EXPERTS, freshRule],
  suggestRules: [EXPERTS],
  getRowToLabel: [CURATORS],
  getDuplicates: [CURATORS],
  listDuplicates: [CURATORS],
  previewFix: [CURATORS, () => ({ columnId: null, fix: { kind: 'replace', find: 'e', replacement: 'é' } })],
  previewStep: [CURATORS, renaming],
  listClusters: [CURATORS, () => ({ similarity: 'oneSlip' })],
  learnFix: [CURATORS, () => ({ examples: [{ before: 'a', after: 'A' }] })],
  suggestSplit: [CURATORS],
  offerFixes: [CURATORS],
  previewUndo: [ADMINS, source],
  listJobs: [OVERSEERS],
  getJob: [OVERSEERS],
  listJobTasks: [OVERSEERS],
  listExpertise: [OVERSEERS, allJobs],
  getReliability: [OVERSEERS, allJobs],
  getValidators: [OVERSEERS, allJobs],
  getCulprits: [OVERSEERS, allJobs],
  getAudits: [OVERSEERS, allJobs],
  compareMethods: [OVERSEERS, allJobs],
  getWorkload: [OVERSEERS, allJobs],
  getSource: [OVERSEERS, source],
  listFigureCells: [
    OVERSEERS,
    () => ({ ...allJobs(), show: 'repairs', userId: undefined, columnId: undefined }),
  ],
  getTeam: [OVERSEERS],
  getColumnSettings: [ADMINS],
  getJobOptions: [ADMINS],
  countJobCells: [ADMINS, ({ table }) => ({ cells: [cellsOf(table)] })],
  planJob: [ADMINS],
  listAgents: [ADMINS],
  listPeople: ['installation'],
  listConnections: ['installation'],
  listGranted: [ADMINS],
  getTableSource: [ADMINS],
  getSchedule: [ADMINS],
  listTicks: [ADMINS],
  getLoadQuality: [OVERSEERS],
  getSendOptions: [CURATORS, release],
  listWriteBacks: [CURATORS],
  getQueues: ['installation'],

  claimTask: ['signedIn'],
  createApiKey: ['signedIn'],
  revokeApiKey: ['signedIn', ({ person }) => useCases.createApiKey(person, { name: randomUUID() })],
  reportCell: [WORKERS],
  reportView: [WORKERS, ownRow],
  confirmView: [
    CURATORS,
    async (scene) => {
      const input = await ownRow(scene);
      await scene.table.report(scene.row, scene.column);
      return input;
    },
  ],
  addComment: [WORKERS],
  claimRows: [CURATORS],
  skipRow: [CURATORS],
  decideProposals: [CURATORS],
  acceptTidyings: [CURATORS, tidying],
  judgeCells: [VALIDATORS],
  setCell: [CURATORS],
  settleConflicts: [CURATORS, conflict],
  setCells: [
    CURATORS,
    ({ table, row, column }) => ({
      cells: [{ row, columnId: table.columnIds[column], value: randomUUID() }],
    }),
  ],
  applyFix: [CURATORS, previewedFix],
  applyStep: [CURATORS, renaming],
  applyRecipe: [CURATORS, recipe],
  changeRecipeStep: [CURATORS, recipeStep],
  labelRow: [CURATORS, ownCells],
  'withdrawLabel of one’s own': [CURATORS, ownLabel],
  'withdrawLabel of another’s': [ADMINS, ({ table, row }) => table.label(row, allRight(table))],
  'previewUndoChangeset of one’s own': [WORKERS, (scene) => edit(scene, asAdmin(scene))],
  'previewUndoChangeset of another’s': [ADMINS, edit],
  'redoChangeset of one’s own': [WORKERS, undoneReport],
  'redoChangeset of another’s': [ADMINS, undoneEdit],
  'undoChangeset of one’s own': [WORKERS, (scene) => edit(scene, asAdmin(scene))],
  'undoChangeset of another’s': [ADMINS, edit],
  'getTask to repair': [CURATORS, task('repair')],
  'getTask to validate': [VALIDATORS, task('validate')],
  listTaskCells: [VALIDATORS, task('validate')],
  handBackTask: [CURATORS, task('repair')],
  repairPattern: [CURATORS, task('repair')],
  judgePattern: [VALIDATORS, task('validate')],
  reassignTasks: [ADMINS, task('repair')],
  findDuplicates: [CURATORS],
  answerPair: [CURATORS, ({ row }) => ({ rows: [row, row === 0 ? 1 : 0], answer: 'different' })],
  linkMatches: [CURATORS, match],
  suspendSource: [OVERSEERS, async (scene) => ({ ...(await source(scene)), isSuspended: false })],
  undoSource: [ADMINS, source],
  checkSource: [
    ADMINS,
    async (scene) => ({ ...(await source(scene)), jobId: randomUUID(), strategy: 'again', verdicts: 1 }),
  ],
  rebuildScores: [ADMINS],
  freezeRelease: [CURATORS],
  startRun: [CURATORS],
  cancelRun: [CURATORS],
  startJob: [ADMINS, () => ({ jobId: randomUUID() })],
  rerunJob: [ADMINS, idleJob],
  setJobState: [ADMINS],
  setColumn: [ADMINS],
  setColumnFormat: [[...CURATORS, 'expert']],
  registerAgent: [ADMINS, () => AGENT],
  replaceAgentKey: [ADMINS, outsideAgent],
  revokeAgentKey: [ADMINS, outsideAgent],
  listWebhooks: [ADMINS, webhook],
  saveWebhook: [ADMINS, webhook],
  testWebhook: [ADMINS, webhook],
  sendAgain: [ADMINS, webhook],
  removeWebhook: [ADMINS, webhook],
  getMailServer: ['installation'],
  testMailServer: ['installation'],
  renameDataset: [ADMINS],
  deleteDataset: [ADMINS, twinDataset],
  setRoles: [ADMINS],
  declareKnowledge: [ADMINS],
  withdrawKnowledge: [ADMINS, knowledge],
  saveRule: [EXPERTS, (scene) => ({ ...freshRule(scene), basedOn: undefined })],
  retireRule: [EXPERTS, rule],
  restoreRule: [EXPERTS, rule],
  importRules: [EXPERTS, () => ({ text: '{ "fields": [] }' })],
  disputeRule: [CURATORS, rule],
  answerDispute: [EXPERTS, dispute],
  storeUpload: [EXPERTS],
  openUpload: [EXPERTS, ownUpload],
  'startImport of a reference table': [
    EXPERTS,
    async (scene) => ({ ...(await ownUpload(scene)), isReference: true }),
  ],
  getReloadOptions: [ADMINS],
  startReload: [ADMINS, async (scene) => ({ ...(await ownUpload(scene)), reload: trialOf(scene.table) })],
  getReload: [
    ADMINS,
    async ({ table }) =>
      useCases.startReload(table.person, {
        tableId: table.tableId,
        settings: {},
        reload: trialOf(table),
        uploadId: await upload(table.person, 'a'),
      }),
  ],
  'startImport into a dataset': [ADMINS, ownUpload],
  'startImport of a new dataset': [
    'installation',
    async (scene) => ({ ...(await ownUpload(scene)), datasetId: undefined }),
  ],
  'setAbsence of oneself': ['signedIn', ({ person }) => ({ userId: person.actor.id })],
  'setAbsence of another': ['installation', someone],
  saveConnection: ['installation', elsewhere],
  testConnection: ['installation', elsewhere],
  deleteConnection: ['installation', connection],
  setGrant: ['installation', connection],
  listSources: [ADMINS, connection],
  'importFromConnection into a dataset': [ADMINS, connection],
  'importFromConnection as a new dataset': [
    'installation',
    async (scene) => ({ ...(await connection(scene)), datasetId: undefined }),
  ],
  setTableSource: [ADMINS, connection],
  refreshTable: [ADMINS, sourced],
  saveSchedule: [ADMINS, scheduled],
  pauseSchedule: [ADMINS, scheduled],
  runSchedule: [ADMINS, scheduled],
  settleTick: [ADMINS, scheduled],
  deleteSchedule: [ADMINS, scheduled],
  sendRelease: [CURATORS, sourced],
  continueWriteBack: [CURATORS, writeBack],
  listWriteBackCells: [CURATORS, writeBack],
  exportWriteBack: [CURATORS, writeBack],
  retryRun: ['installation', failedRun],
  invitePerson: ['installation'],
  renewLink: ['installation', someone],
  updatePerson: ['installation', someone],
  getAccount: ['signedIn'],
  resetSecondFactor: ['installation', someone],
  untieIdentity: ['installation', someone],
  endSignIns: ['installation', someone],
  setAccess: ['installation', someone],
  saveGroup: ['installation'],
  deleteGroup: ['installation', () => ({ groupId: randomUUID() })],
};

const nameOf = (useCase: string): string => useCase.split(' ')[0];

/** Those that core exports and `USE_CASES` lacks. */
export const missingUseCases = (): string[] =>
  Object.keys(EXPORTED).filter((name) => !Object.keys(USE_CASES).map(nameOf).includes(name));

/** Something for every field. A use-case drops those that are not its own. */
async function commonInput({ table, row, column, runId, jobId }: Scene) {
  const [columnId, userId, name] = [table.columnIds[column], table.person.actor.id, randomUUID()];
  return {
    ...(await table.write()),
    datasetId: table.datasetId,
    columnId,
    row,
    runId,
    jobId,
    userId,
    name,
    offset: 0,
    limit: 500,
    pattern: 'Fix',
    order: 'typical',
    verdict: 'accept',
    only: [row],
    value: 'new',
    on: { columnId, row },
    text: 'Hm',
    kind: 'repair',
    take: 'new',
    number: 1,
    show: 'open',
    state: 'running',
    columnIds: [columnId],
    inspected: [row],
    isOldWrong: true,
    isNewRight: true,
    definition: defineJob(table, { detectors: ANYONE }),
    isProtected: false,
    hiddenFrom: [],
    holder: { userId },
    roles: {},
    selection: cellsOf(table),
    memberIds: [],
    awayUntil: null,
    email: `${name}@example.com`,
    settings: {},
    bytes: Readable.from([]),
    maxBytes: 1,
  };
}

/** What it returns, with any file read, or the refusal that it throws. */
export async function tryUseCase(
  useCase: string,
  scene: Scene,
  caller: Context = scene.person,
): Promise<unknown> {
  const own = await USE_CASES[useCase][1]?.(scene);
  const input = { ...(await commonInput(scene)), ...own };
  const result = await EXPORTED[nameOf(useCase)](caller, input as never).catch((error) => {
    if (error instanceof Refusal) return error;
    throw error;
  });
  const { file } = Object(result);
  return file instanceof ReadableStream
    ? { ...Object(result), file: await new Response(file).text() }
    : result;
}
