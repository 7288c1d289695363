'use client';

import type { Actor } from '@emend/core';
import { createContext, type ReactNode, use } from 'react';

const ActorContext = createContext<Actor | null>(null);

export const ActorProvider = ({ actor, children }: { actor: Actor; children: ReactNode }) => (
  <ActorContext value={actor}>{children}</ActorContext>
);

export function useActor(): Actor {
  const actor = use(ActorContext);
  if (!actor) throw new Error('This is for signed-in pages');
  return actor;
}
