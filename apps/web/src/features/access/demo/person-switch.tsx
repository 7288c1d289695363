'use client';

import type { Actor } from '@emend/core';
import { ChevronsUpDown } from 'lucide-react';
import { Menu, MenuItem } from '@/ui/menu';
import { Persona, useBecome } from './persona';
import type { Demo } from './read-demo';

export function PersonSwitch({ demo, actor }: { demo: Demo; actor: Actor }) {
  const become = useBecome(demo);
  const roles = demo.people.find(({ id }) => id === actor.id)?.roles ?? [];
  return (
    <Menu
      look="quiet"
      className="min-w-0 shrink!"
      label={`${actor.name}: switch person`}
      trigger={
        <>
          <span className="font-normal max-sm:hidden">You are</span>
          <Persona name={actor.name} roles={roles} />
          <ChevronsUpDown aria-hidden="true" />
        </>
      }
    >
      {demo.people
        .filter(({ id }) => id !== actor.id)
        .map((person) => (
          <MenuItem key={person.id} onClick={() => become.mutate(person)}>
            <Persona {...person} />
          </MenuItem>
        ))}
    </Menu>
  );
}
