import { API_ROOT, serveEndpoints } from '@emend/core/api';
import { measure } from '@/server/metrics';
import { services } from '@/server/services';
import { apiDocument, SECTIONS } from './sections';

const ENDPOINTS = SECTIONS.flatMap(({ endpoints }) => endpoints);

export function serveApi(request: Request): Promise<Response> {
  // It is the same on every installation, so it needs no key.
  if (request.method === 'GET' && new URL(request.url).pathname === `${API_ROOT}/openapi.json`) {
    return measure('api/openapi', async () => Response.json(apiDocument()));
  }
  return serveEndpoints(ENDPOINTS, services(), request, measure);
}
