/** As they read in a sentence. */
export const ROLE_NAMES = {
  dataUser: 'data user',
  curator: 'curator',
  validator: 'validator',
  expert: 'domain expert',
  manager: 'manager',
  admin: 'admin',
};

export type Role = keyof typeof ROLE_NAMES;

export const roleTitle = (role: Role): string =>
  ROLE_NAMES[role][0].toUpperCase() + ROLE_NAMES[role].slice(1);

export const ROLE_DUTIES: Record<Role, string> = {
  dataUser: 'Reads the data and reports cells that look wrong.',
  curator: 'Labels rows, repairs cells and reviews proposals.',
  validator: 'Judges other people’s repairs and checks cells.',
  expert: 'Knows the rules that the data must follow, and reports cells.',
  manager: 'Sees jobs, scores and costs, and can suspend a culprit. Changes no data.',
  admin: 'Does all of that, and runs the tables, team and jobs.',
};
