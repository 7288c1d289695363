import type { Role } from '../generated/client';

const EVERYONE = ['dataUser', 'curator', 'validator', 'expert', 'manager', 'admin'] as const;

/** Who may do what on a dataset. The ledger records the first of these roles that the person holds. */
export const PERMISSIONS = {
  browse: { roles: EVERYONE, verb: 'see this dataset' },
  label: { roles: ['curator', 'admin'], verb: 'label rows' },
  repair: { roles: ['curator', 'admin'], verb: 'change cells' },
  confirm: { roles: ['validator', 'curator', 'admin'], verb: 'confirm cells' },
  undoOwn: { roles: ['curator', 'validator', 'admin'], verb: 'undo changes' },
  undoAny: { roles: ['admin'], verb: 'undo other people’s changes' },
  run: { roles: ['curator', 'admin'], verb: 'start or cancel runs' },
  manage: { roles: ['admin'], verb: 'manage this dataset' },
} as const satisfies Record<string, { roles: readonly Role[]; verb: string }>;

export type Action = keyof typeof PERMISSIONS;
export const ALL_ROLES: readonly Role[] = EVERYONE;
