import { receiveFile } from '@emend/api/files/receive-file';
import { respond } from '@/server/respond';

export function POST(request: Request) {
  return respond(request, 'upload', async (context) => Response.json(await receiveFile(context, request)));
}
