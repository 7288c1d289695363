import type { JsonSchema } from '@emend/api';
import { ChevronRight } from 'lucide-react';
import { limitsOf, nameOf, objectsIn, typeOf, variantTitle } from './describe-schema';
import { Prose } from './prose';

interface Props {
  schema: JsonSchema;
  /** An answer has all its fields, and no limit of its concerns the reader. */
  isSent: boolean;
}

export const Chevron = () => (
  <ChevronRight aria-hidden="true" className="size-3.5 shrink-0 text-muted in-[[open]>summary]:rotate-90" />
);

const TypeName = ({ schema }: Pick<Props, 'schema'>) =>
  typeOf(schema).map((part) =>
    typeof part === 'string' ? (
      part
    ) : (
      <a key={part.$ref} href={`#type-${nameOf(part)}`} className="text-accent underline underline-offset-2">
        {nameOf(part)}
      </a>
    ),
  );

function Field({ name, schema, isSent, isRequired }: Props & { name: string; isRequired: boolean }) {
  return (
    <li className="py-2">
      <p className="flex flex-wrap items-baseline gap-x-2 text-muted text-xs">
        <code className="font-mono font-semibold text-ink">{name}</code>
        <span className="font-mono">
          <TypeName schema={schema} />
        </span>
        {isSent && isRequired && <span className="font-medium text-warn">required</span>}
        {isSent && <span>{limitsOf(schema).join(', ')}</span>}
      </p>
      {schema.description && (
        <p className="mt-0.5 text-muted">
          <Prose text={schema.description} />
        </p>
      )}
      {objectsIn(schema).length > 0 && (
        <div className="mt-1 border-l pl-4">
          <Fields schema={schema} isSent={isSent} />
        </div>
      )}
    </li>
  );
}

/** The fields of an object, or of each in a choice of objects. */
export function Fields({ schema, isSent }: Props) {
  const objects = objectsIn(schema);
  if (objects.length > 1) {
    return objects.map((object) => (
      <details key={variantTitle(object)}>
        <summary className="flex items-center gap-1 py-1.5 font-mono text-xs">
          <Chevron />
          {variantTitle(object)}
        </summary>
        <div className="ml-1.5 border-l pl-4">
          <Fields schema={object} isSent={isSent} />
        </div>
      </details>
    ));
  }
  const [{ properties = {}, required = [] }] = objects;
  if (Object.keys(properties).length === 0) return <p className="py-2 text-muted">An empty object.</p>;
  return (
    <ul className="divide-y">
      {Object.entries(properties).map(([name, field]) => (
        <Field
          key={name}
          name={name}
          schema={field as JsonSchema}
          isSent={isSent}
          isRequired={required.includes(name)}
        />
      ))}
    </ul>
  );
}
