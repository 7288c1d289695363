import { Refusal } from '@emend/core';
import { writeCsv } from '@emend/formats';
import type { NextRequest } from 'next/server';
import { SHEETS, type SheetName } from '@/features/trust/dashboards/sheets';
import { respond } from '@/server/respond';

export function GET(request: NextRequest, { params }: RouteContext<'/internal/dashboard/[sheet]'>) {
  return respond(request, 'dashboard', async (context) => {
    const { sheet } = await params;
    if (!Object.hasOwn(SHEETS, sheet)) throw new Refusal('notFound', 'No dashboard has such a table.');
    const input = await new Response(request.nextUrl.searchParams.get('input')).json().catch(() => {
      throw new Refusal('invalid', 'That link is not complete.');
    });
    const table = await SHEETS[sheet as SheetName](context, input);
    return new Response([...writeCsv(table, { forSpreadsheets: true })].join(''), {
      headers: {
        'Content-Type': 'text/csv; charset=utf-8',
        'Content-Disposition': `attachment; filename="${sheet}.csv"`,
      },
    });
  });
}
