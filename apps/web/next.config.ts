import { fileURLToPath } from 'node:url';
import type { NextConfig } from 'next';

export default {
  output: 'standalone',
  outputFileTracingRoot: fileURLToPath(new URL('../..', import.meta.url)),
  // BullMQ reads its SQL from files beside its own code.
  serverExternalPackages: ['bullmq'],
  outputFileTracingIncludes: { '/*': ['../../node_modules/bullmq/dist/**/*.sql'] },
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  experimental: { agentUpgrade: false },
  // `npm run typecheck` does this, and `npm start` should not wait for it.
  typescript: { ignoreBuildErrors: true },
  headers: async () => [
    {
      source: '/:path*',
      headers: [
        { key: 'X-Content-Type-Options', value: 'nosniff' },
        { key: 'Content-Security-Policy', value: "frame-ancestors 'none'" },
        { key: 'Referrer-Policy', value: 'same-origin' },
      ],
    },
  ],
} satisfies NextConfig;
