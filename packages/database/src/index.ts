export { withConnection } from './connect';
export { claimDataFolder, defaultDataFolder } from './data-folder';
export { type LocalPostgres, startLocalPostgres } from './local-postgres';
export { migrate } from './migrate';
