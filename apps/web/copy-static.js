// Next leaves the static files out of its standalone server, expecting a CDN to serve them.
import { cpSync } from 'node:fs';

cpSync('.next/static', '.next/standalone/apps/web/.next/static', { recursive: true });
