import { useQuery } from '@tanstack/react-query';
import { CircleUser } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { useHotkeys } from 'react-hotkeys-hook';
import { query } from '@/ui/call';
import { KeyList } from '@/ui/key-list';
import { Menu, MenuItem } from '@/ui/menu';
import { AbsenceDialog, AwayBadge } from './absence';
import { useActor } from './actor';
import { authClient } from './auth-client';
import { SignInsDialog } from './sign-ins-dialog';

export function AccountMenu() {
  const actor = useActor();
  const router = useRouter();
  const absence = useQuery(query('getAbsence', {})).data;
  const [shown, setShown] = useState<'keys' | 'absence' | 'signIns'>();
  const close = () => setShown(undefined);
  // By the character, as keyboards differ in where they put it.
  useHotkeys('?', () => setShown('keys'), { useKey: true, ignoreModifiers: true });
  // In the grid and other fields, that would be typed.
  useHotkeys('mod+/, mod+shift+/', () => setShown('keys'), {
    useKey: true,
    enableOnFormTags: true,
    preventDefault: true,
  });
  const signOut = () => authClient.signOut().then(() => window.location.assign('/sign-in'));
  return (
    <>
      <Menu
        look="quiet"
        label="Account"
        trigger={<CircleUser className={absence?.awayUntil ? 'text-warn' : undefined} />}
      >
        <p className="flex items-center gap-2 px-2.5 py-1.5 font-medium">
          <span className="truncate">{actor.name}</span>
          <AwayBadge until={absence?.awayUntil ?? null} />
        </p>
        <MenuItem onClick={() => setShown('absence')}>Set absence…</MenuItem>
        <MenuItem onClick={() => router.push('/account')}>Your account</MenuItem>
        <MenuItem onClick={() => router.push('/email')}>Email</MenuItem>
        <MenuItem onClick={() => router.push('/api-keys')}>API keys</MenuItem>
        <MenuItem onClick={() => setShown('keys')}>Keyboard shortcuts</MenuItem>
        <MenuItem onClick={() => setShown('signIns')}>End all sign-ins…</MenuItem>
        <MenuItem onClick={signOut}>Sign out</MenuItem>
      </Menu>
      <KeyList open={shown === 'keys'} onClose={close} />
      {shown === 'signIns' && <SignInsDialog person={actor} onClose={close} />}
      {shown === 'absence' && absence && <AbsenceDialog person={{ ...actor, ...absence }} onClose={close} />}
    </>
  );
}
