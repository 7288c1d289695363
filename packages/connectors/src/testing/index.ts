export { startCutter } from './cutter';
export { certificate, startHttps } from './https-server';
export { startMariadb } from './mariadb';
export { startPgBouncer } from './pgbouncer';
export { postgresConnection } from './postgres';
export { has } from './programs';
export { startSeaweed } from './seaweed';
