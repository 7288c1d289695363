export const MIN_PASSWORD_LENGTH = 10;
export const MAX_PASSWORD_LENGTH = 128;

/** How long a link to set a password lasts. */
export const LINK_DAYS = 7;

/** For a field in which a password is chosen. It has no `maxLength`, which would cut a pasted one short unseen. */
export const NEW_PASSWORD = {
  type: 'password',
  autoComplete: 'new-password',
  required: true,
  minLength: MIN_PASSWORD_LENGTH,
  hint: `${MIN_PASSWORD_LENGTH} to ${MAX_PASSWORD_LENGTH} characters.`,
};
