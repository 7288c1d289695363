import { checkHealth } from '@emend/core';
import { services } from '@/server/services';

export async function GET() {
  const health = await checkHealth(services());
  return Response.json(health, { status: health.ok ? 200 : 503, headers: { 'Cache-Control': 'no-store' } });
}
