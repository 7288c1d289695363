import { CircleUser } from 'lucide-react';
import { useState } from 'react';
import { useHotkeys } from 'react-hotkeys-hook';
import { KeyList } from '@/controls/key-list';
import { Menu, MenuItem } from '@/controls/menu';
import { useActor } from './actor';
import { authClient } from './auth-client';

export function AccountMenu() {
  const { name } = useActor();
  const [showsKeys, setShowsKeys] = useState(false);
  // By the character, as keyboards differ in where they put it.
  useHotkeys('?', () => setShowsKeys(true), { useKey: true, ignoreModifiers: true });
  const signOut = () => authClient.signOut().then(() => window.location.assign('/sign-in'));
  return (
    <>
      <Menu look="quiet" label="Account" trigger={<CircleUser />}>
        <p className="truncate px-2.5 py-1.5 font-medium">{name}</p>
        <MenuItem onClick={() => setShowsKeys(true)}>Keyboard shortcuts</MenuItem>
        <MenuItem onClick={signOut}>Sign out</MenuItem>
      </Menu>
      <KeyList open={showsKeys} onClose={() => setShowsKeys(false)} />
    </>
  );
}
