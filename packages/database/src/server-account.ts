/** Postgres refuses to run as root, so root runs it as `nobody`. Everyone else runs it as themselves. */
export const serverAccount = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
