'use client';

import type { SignOn } from '@/server/sign-on/settings';
import { providerHref } from '@/server/way-back';
import { buttonClass } from '@/ui/button';
import { Notice } from '@/ui/states';

/** The way in through the provider, and why the last try failed. It stands alone where there are no passwords. */
export function ProviderSignIn(props: SignOn & { next: string; problem?: string }) {
  const { providerName, hasPasswords, next, problem } = props;
  return (
    <>
      {problem && <Notice tone="bad">{problem}</Notice>}
      {/* Not a `Link`, which would fetch it ahead. */}
      <a href={providerHref(next)} className={buttonClass({ look: hasPasswords ? 'plain' : 'primary' })}>
        <span className="truncate">Continue with {providerName}</span>
      </a>
      {hasPasswords && (
        <p className="flex items-center gap-3 text-muted text-xs before:flex-1 before:border-t after:flex-1 after:border-t">
          or
        </p>
      )}
    </>
  );
}
