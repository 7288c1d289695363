import { createHash, timingSafeEqual } from 'node:crypto';
import { Refusal } from '@emend/core';
import { scrape } from '@/server/metrics';
import { serve } from '@/server/respond';

/** Digests have one length, which a comparison in constant time needs. */
const digest = (text: string) => createHash('sha256').update(text).digest();

export function GET(request: Request) {
  const given = request.headers.get('authorization') ?? '';
  return serve(request, 'metrics', async () => {
    const token = process.env.EMEND_METRICS_TOKEN;
    if (!token) throw new Refusal('notFound', 'Metrics are off. Set EMEND_METRICS_TOKEN to turn them on.');
    if (!timingSafeEqual(digest(given), digest(`Bearer ${token}`))) {
      throw new Refusal(
        'unauthenticated',
        'Send EMEND_METRICS_TOKEN in the header “Authorization: Bearer TOKEN”.',
      );
    }
    return scrape();
  });
}
