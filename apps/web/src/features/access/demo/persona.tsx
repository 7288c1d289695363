import { accepted, authClient, goOn } from '@/features/access/accounts/auth-client';
import { roleTitle } from '@/features/access/accounts/role-names';
import { useAction } from '@/ui/use-action';
import type { Demo } from './read-demo';

type Person = Demo['people'][number];

/** Signs in as anyone does, in place of whoever is signed in. */
export function useBecome({ password }: Demo, next = '/') {
  return useAction({
    async mutationFn({ email }: Person) {
      await accepted(authClient.signIn.email({ email, password }));
      goOn(next);
    },
  });
}

export const Persona = ({ name, roles }: Pick<Person, 'name' | 'roles'>) => (
  <span className="flex min-w-0 flex-1 justify-between gap-4">
    <span className="truncate font-medium text-ink">{name}</span>{' '}
    <span className="truncate font-normal text-muted">{roles.map(roleTitle).join(', ')}</span>
  </span>
);
