import { readBody } from '@emend/core/requests';
import { forgotPassword } from '@/server/forgot-password';
import { serve } from '@/server/respond';

const MAX_BODY_BYTES = 1024;

/** For anyone. The body is an email address. */
export const POST = (request: Request) =>
  serve(request, 'forgot-password', async () => {
    await forgotPassword(request.headers, new TextDecoder().decode(await readBody(request, MAX_BODY_BYTES)));
    return Response.json(null);
  });
