export { withConnection } from './connect';
export { type LocalPostgres, startLocalPostgres } from './local-postgres';
export { migrate } from './migrate';
