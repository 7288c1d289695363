'use client';
import { useMediaQuery } from '@base-ui/react/unstable-use-media-query';
import { MutationCache, QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { NuqsAdapter } from 'nuqs/adapters/next/app';
import { type CSSProperties, type ReactNode, useState } from 'react';
import { Toaster, toast } from 'sonner';
import { CallError } from './call';
import { showAtField } from './use-form';

// A refusal would only be repeated.
const retry = (failures: number, error: Error) =>
  failures < 2 && error instanceof CallError && error.code === 'unreachable';

const createClient = () =>
  new QueryClient({
    // The server is often on this very machine, so it does not matter whether the browser is online.
    defaultOptions: {
      queries: { retry, gcTime: 0, networkMode: 'always' },
      mutations: { retry, networkMode: 'always' },
    },
    mutationCache: new MutationCache({
      onError: (error, _input, _result, { meta }) => {
        if (!meta?.showsRefusal && !showAtField(error)) toast.error(error.message, { duration: 10_000 });
      },
    }),
  });

export function Providers({ children }: { children: ReactNode }) {
  const [client] = useState(createClient);
  // Where panes are stacked, the bottom of the window is all buttons.
  const isNarrow = useMediaQuery('(width < 64rem)', {});
  return (
    <QueryClientProvider client={client}>
      {/* First, since Tab out of a toast goes back to the control before it: at the end, that would be a loop. */}
      <Toaster
        theme="system"
        position={isNarrow ? 'top-center' : 'bottom-left'}
        offset={{ left: 16, bottom: 64 }}
        toastOptions={{ classNames: { actionButton: 'touch:-my-2 touch:h-11! touch:px-4!' } }}
        visibleToasts={2}
        // As wide as the list of patterns, so that it covers no proposal.
        style={{ fontFamily: 'inherit', '--width': '17rem' } as CSSProperties}
      />
      <NuqsAdapter>{children}</NuqsAdapter>
    </QueryClientProvider>
  );
}
