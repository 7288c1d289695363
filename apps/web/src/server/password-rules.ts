export const MIN_PASSWORD_LENGTH = 10;

/** How long a link to set a password lasts. */
export const LINK_DAYS = 7;

/** For a field in which a password is chosen. */
export const NEW_PASSWORD = {
  type: 'password',
  autoComplete: 'new-password',
  required: true,
  minLength: MIN_PASSWORD_LENGTH,
  hint: `At least ${MIN_PASSWORD_LENGTH} characters.`,
};
