import { useMutation } from '@tanstack/react-query';
import { authClient, problemWith } from '@/features/access/accounts/auth-client';
import { roleTitle } from '@/features/access/accounts/role-names';
import type { Demo } from './read-demo';

type Person = Demo['people'][number];

/** Signs in as anyone does, in place of whoever is signed in. */
export function useBecome({ password }: Demo) {
  return useMutation({
    async mutationFn({ email }: Person) {
      const problem = await problemWith(authClient.signIn.email({ email, password }));
      if (problem) throw new Error(problem);
      window.location.assign('/');
    },
  });
}

export const Persona = ({ name, roles }: Pick<Person, 'name' | 'roles'>) => (
  <span className="flex min-w-0 flex-1 justify-between gap-4">
    <span className="truncate font-medium text-ink">{name}</span>{' '}
    <span className="truncate font-normal text-muted">{roles.map(roleTitle).join(', ')}</span>
  </span>
);
