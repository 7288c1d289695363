import { STATUSES } from '@emend/core/requests';
import { Prose } from './prose';

const CODES = Object.entries(STATUSES).map(([code, status]) => `\`${code}\`\u00a0(${status})`);

const BASICS = {
  Keys: 'Send `Authorization: Bearer KEY` with every request. Cookies are ignored.',
  Paths: 'All are under `/api/v1`. A `{row}` and a `{column}` are ids, as rows and tables give them.',
  Bodies: 'JSON in UTF-8. A field that Emend does not know is refused. Answers may gain fields and values.',
  Lists: 'Pass each page’s `nextCursor` as `cursor`, with the same filters, until it is `null`.',
  Writes:
    'Send an `Idempotency-Key` header of your own making, and a write can safely be sent again for a day.',
  Errors: `Always \`{ "error": { "code", "message" } }\`. The codes are ${CODES.join(', ')}.`,
};

export const Basics = () => (
  <dl className="wrap-anywhere grid sm:grid-cols-[max-content_1fr] gap-x-6 gap-y-2 rounded-lg border p-4">
    {Object.entries(BASICS).map(([term, text]) => (
      <div key={term} className="contents">
        <dt className="font-medium">{term}</dt>
        <dd className="text-muted">
          <Prose text={text} />
        </dd>
      </div>
    ))}
  </dl>
);
