import { ALL_ROLES } from '@emend/core/permissions';
import { connection } from 'next/server';
import { services } from '@/server/services';

export type Demo = NonNullable<Awaited<ReturnType<typeof readDemo>>>;

/** The invented people and their one password, or null unless this is `npm run demo`. */
export async function readDemo() {
  // One build serves the demo and real installations, so this must not be decided at build time.
  await connection();
  const password = process.env.EMEND_DEMO_PASSWORD;
  if (!password) return null;
  const users = await services().db.user.findMany({
    where: { email: { endsWith: '@demo.example' }, deactivatedAt: null },
    orderBy: { createdAt: 'asc' },
    include: { memberships: true, groups: { include: { group: { include: { roles: true } } } } },
  });
  const people = users.map(({ id, name, email, isAdmin, memberships, groups }) => {
    const grants = [...memberships, ...groups.flatMap(({ group }) => group.roles)];
    const roles = ALL_ROLES.filter((role) =>
      isAdmin ? role === 'admin' : grants.some((grant) => grant.role === role),
    );
    return { id, name, email, roles };
  });
  return { password, people };
}
