/** As they read in a sentence. */
export const ROLE_NAMES = {
  dataUser: 'data user',
  curator: 'curator',
  validator: 'validator',
  expert: 'domain expert',
  manager: 'manager',
  admin: 'admin',
};
