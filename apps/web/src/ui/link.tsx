// biome-ignore lint/style/noRestrictedImports: this is the wrapper that the rule points to
import NextLink from 'next/link';
import type { ComponentProps } from 'react';

/** Every page is made on request, so a prefetch brings none of it, and they would be half of all requests. */
export const Link = (props: Omit<ComponentProps<typeof NextLink>, 'prefetch'>) => (
  <NextLink {...props} prefetch={false} />
);
