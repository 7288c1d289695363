export { backUp } from './back-up';
export { withInstallation } from './installation';
export { openBackup } from './open-backup';
export { restore } from './restore';
