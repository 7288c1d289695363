import { serveApi } from '@emend/api';
import { measure } from '@/server/metrics';
import { services } from '@/server/services';

const serve = (request: Request) => serveApi(services(), request, measure);

// Even a method that no route takes gets an error in the API's own shape.
export { serve as DELETE, serve as GET, serve as OPTIONS, serve as PATCH, serve as POST, serve as PUT };
