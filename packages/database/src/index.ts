export { withConnection } from './connect';
export { claimDataFolder, defaultDataFolder } from './data-folder';
export { findRunningPostgres, type LocalPostgres, startLocalPostgres } from './local-postgres';
export { checkMigrated, migrate } from './migrate';
export { recoverAccount } from './recover-account';
export { rootFolder } from './root-folder';
