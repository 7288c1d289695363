import type { ApiDocument, JsonSchema, Operation } from '@emend/api';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { nameOf } from './describe-schema';
import { Chevron, Fields } from './fields';
import { Prose } from './prose';

const METHOD_TONES: Record<string, string> = {
  get: 'text-good',
  post: 'text-accent',
  put: 'text-warn',
  delete: 'text-bad',
};

type Schemas = ApiDocument['components']['schemas'];

const Part = ({ title, children }: { title: string; children: ReactNode }) => (
  <div className="min-w-0">
    <h3 className="eyebrow border-b pb-1">{title}</h3>
    {children}
  </div>
);

function Content(props: {
  content: Record<string, { schema?: JsonSchema }>;
  schemas: Schemas;
  isSent: boolean;
}) {
  const { content, schemas, isSent } = props;
  const schema = content['application/json']?.schema;
  if (schema) return <Fields schema={schemas[nameOf(schema) ?? ''] ?? schema} isSent={isSent} />;
  return (
    <p className="wrap-anywhere py-2 text-muted">
      A file:{' '}
      <Prose
        text={Object.keys(content)
          .map((type) => `\`${type}\``)
          .join(', ')}
      />
    </p>
  );
}

export function OperationCard(props: {
  method: string;
  path: string;
  operation: Operation;
  schemas: Schemas;
}) {
  const { method, path, schemas } = props;
  const { operationId, summary, description, requestBody, responses } = props.operation;
  // What all operations share is given by reference, and is explained once, above.
  const parameters = props.operation.parameters.flatMap((parameter) =>
    'name' in parameter ? parameter : [],
  );
  const query = parameters.filter((parameter) => parameter.in === 'query');
  const querySchema: JsonSchema = {
    properties: Object.fromEntries(
      query.map(({ name, schema, description }) => [name, { ...schema, description }]),
    ),
    required: query.filter(({ required }) => required).map(({ name }) => name),
  };
  return (
    <details id={operationId}>
      <summary className="flex items-center gap-2 px-3 py-2 -outline-offset-2 hover:bg-panel">
        <Chevron />
        <span className={clsx('w-12 shrink-0 font-mono font-semibold text-xs', METHOD_TONES[method])}>
          {method.toUpperCase()}
        </span>
        <code className="wrap-anywhere flex-5 font-mono text-xs">{path}</code>
        <span className="flex-4 text-muted">{summary}</span>
      </summary>
      <div className="flex flex-col gap-4 px-3 pt-1 pb-4 sm:px-8.5">
        {description && (
          <p>
            <Prose text={description} />
          </p>
        )}
        <div className="grid auto-cols-fr gap-x-8 gap-y-4 lg:grid-flow-col">
          {(query.length > 0 || requestBody) && (
            <div className="flex min-w-0 flex-col gap-4">
              {query.length > 0 && (
                <Part title="Query">
                  <Fields schema={querySchema} isSent />
                </Part>
              )}
              {requestBody && (
                <Part title="Body">
                  <Content content={requestBody.content} schemas={schemas} isSent />
                </Part>
              )}
            </div>
          )}
          {Object.entries(responses).map(
            ([status, response]) =>
              'content' in response && (
                <Part key={status} title={`Answer (${status})`}>
                  <Content content={response.content} schemas={schemas} isSent={false} />
                </Part>
              ),
          )}
        </div>
      </div>
    </details>
  );
}
