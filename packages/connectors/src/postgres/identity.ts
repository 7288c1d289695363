/**
 * Tells Emend's database from others, in one row with one column, `identity`. It needs no privilege, and is
 * the same under any host name, through a pooler and on a standby.
 */
export const IDENTITY_SQL = `
  SELECT pg_catalog.concat_ws(':', oid, datname, ARRAY(
    SELECT oid FROM pg_catalog.pg_class WHERE relname = '_prisma_migrations' ORDER BY oid
  )) AS identity
  FROM pg_catalog.pg_database WHERE datname = pg_catalog.current_database()`;
