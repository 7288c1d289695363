import type { Role } from '../generated/client';

export const ALL_ROLES = ['dataUser', 'curator', 'validator', 'expert', 'manager', 'admin'] as const;

/** A manager is also the auditor, and so changes no data. */
const WORKERS = ['dataUser', 'curator', 'validator', 'expert', 'admin'] as const;

/** Who may do what on a dataset. The ledger records the first of these roles that the person holds. */
export const PERMISSIONS = {
  browse: { roles: ALL_ROLES, verb: 'see this dataset' },
  report: { roles: WORKERS, verb: 'report cells' },
  comment: { roles: WORKERS, verb: 'write comments' },
  label: { roles: ['curator', 'admin'], verb: 'label rows' },
  repair: { roles: ['curator', 'admin'], verb: 'change cells' },
  reshape: { roles: ['curator', 'admin'], verb: 'reshape tables' },
  validate: { roles: ['validator', 'admin'], verb: 'validate cells' },
  link: { roles: ['curator', 'admin'], verb: 'settle duplicates' },
  setFormat: { roles: ['curator', 'expert', 'admin'], verb: 'change a column’s type or style' },
  dispute: { roles: ['curator', 'admin'], verb: 'dispute rules' },
  writeRules: { roles: ['expert', 'admin'], verb: 'write rules or add reference tables' },
  undoOwn: { roles: ['curator', 'validator', 'dataUser', 'expert', 'admin'], verb: 'undo changes' },
  undoAny: { roles: ['admin'], verb: 'undo other people’s changes' },
  run: { roles: ['curator', 'admin'], verb: 'start or cancel runs' },
  release: { roles: ['curator', 'admin'], verb: 'freeze releases' },
  send: { roles: ['curator', 'admin'], verb: 'send releases through connections' },
  oversee: { roles: ['manager', 'admin'], verb: 'see jobs and scores' },
  suspend: { roles: ['manager', 'admin'], verb: 'suspend people, programs or rules' },
  manage: { roles: ['admin'], verb: 'manage this dataset' },
} as const satisfies Record<string, { roles: readonly Role[]; verb: string }>;

export type Action = keyof typeof PERMISSIONS;

export const roleFor = (action: Action, held: readonly Role[]): Role | undefined =>
  PERMISSIONS[action].roles.find((role) => held.includes(role));

/** All that is left to someone who is suspended. */
export const READING: readonly Action[] = ['browse', 'oversee'];
