/** Emend, as the tests' provider knows it. */
export const CLIENT = { EMEND_OIDC_CLIENT_ID: 'emend', EMEND_OIDC_CLIENT_SECRET: 'a secret + of the client' };
