import { fileURLToPath } from 'node:url';
import type { NextConfig } from 'next';

export default {
  output: 'standalone',
  outputFileTracingRoot: fileURLToPath(new URL('../..', import.meta.url)),
  // BullMQ reads its SQL from files beside its own code.
  serverExternalPackages: ['bullmq'],
  outputFileTracingIncludes: { '/*': ['../../node_modules/bullmq/dist/**/*.sql'] },
  // Emend has no images to resize, and the resizer is built for one platform.
  images: { unoptimized: true },
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  // Next holds a copy of each body that passes src/proxy.ts, and no page takes one.
  experimental: { agentUpgrade: false, proxyClientMaxBodySize: '16kb' },
  // `npm run typecheck` does this, and `npm start` should not wait for it.
  typescript: { ignoreBuildErrors: true },
  headers: async () => [
    {
      source: '/:path*',
      headers: [
        { key: 'X-Content-Type-Options', value: 'nosniff' },
        { key: 'X-Frame-Options', value: 'DENY' },
        { key: 'Referrer-Policy', value: 'same-origin' },
        { key: 'Cross-Origin-Resource-Policy', value: 'same-origin' },
        { key: 'Permissions-Policy', value: 'camera=(), microphone=(), geolocation=()' },
      ],
    },
    {
      // Pages get theirs in src/proxy.ts.
      source: '/:root(api|internal)/:path*',
      headers: [{ key: 'Content-Security-Policy', value: "default-src 'none'; frame-ancestors 'none'" }],
    },
  ],
} satisfies NextConfig;
