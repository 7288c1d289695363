'use client';

import { createContext, type ReactNode, use } from 'react';
import type { SignOn } from '@/server/sign-on/settings';

const SignOnContext = createContext<SignOn>({ providerName: undefined, hasPasswords: true });

export const SignOnProvider = ({ signOn, children }: { signOn: SignOn; children: ReactNode }) => (
  <SignOnContext value={signOn}>{children}</SignOnContext>
);

/** The ways in that this installation has. */
export const useSignOn = () => use(SignOnContext);
