import type { ApiDocument } from '@emend/api';
import { apiDocument } from '@emend/api';
import type { ReactNode } from 'react';
import { Logo } from '@/ui/logo';
import { Basics } from './basics';
import { Chevron, Fields } from './fields';
import { OperationCard } from './operation-card';
import { anchorOf, Prose } from './prose';

const LINK_CLASS = 'block rounded-md px-2.5 py-1 text-muted -outline-offset-2 hover:bg-hover hover:text-ink';

const Chapter = ({ title, text, children }: { title: string; text: string; children: ReactNode }) => (
  <section id={anchorOf(title)} aria-label={title} className="scroll-mt-8">
    <h2 className="font-semibold text-base">{title}</h2>
    <p className="mb-3 text-muted">{text}</p>
    <div className="divide-y overflow-hidden rounded-lg border">{children}</div>
  </section>
);

const Types = ({ schemas }: ApiDocument['components']) => (
  <Chapter
    title="Types"
    text="The objects that have a name. Those that end in Input are sent, and the others are answered."
  >
    {Object.keys(schemas)
      .sort()
      .map((name) => (
        <details key={name}>
          <summary className="flex items-center gap-2 px-3 py-2 font-mono text-xs leading-5 -outline-offset-2 hover:bg-panel">
            <Chevron />
            {name}
          </summary>
          {/* A link to what is inside a closed part opens it. */}
          <div id={`type-${name}`} className="scroll-mt-16 px-3 pb-3 sm:px-8.5">
            {schemas[name].description && <Prose text={schemas[name].description} />}
            <Fields schema={schemas[name]} isSent={name.endsWith('Input')} />
          </div>
        </details>
      ))}
  </Chapter>
);

/** The OpenAPI document as plain HTML, for anyone: it says nothing of this installation, and fetches nothing. */
export function ReferenceScreen() {
  const { info, tags, paths, components } = apiDocument();
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, operation })),
  );
  return (
    <>
      <header className="flex h-12 shrink-0 items-center gap-1 border-b px-4 font-medium">
        <a href="/" className="mr-auto rounded-md">
          <Logo />
        </a>
        <a href="/api/v1/openapi.json" className={LINK_CLASS}>
          OpenAPI document
        </a>
        <a href="/api-keys" className={LINK_CLASS}>
          Your keys
        </a>
      </header>
      <div className="flex min-h-0 flex-1">
        <nav aria-label="Contents" className="w-52 shrink-0 overflow-auto border-r p-2 max-md:hidden">
          {['Basics', ...tags.map(({ name }) => name), 'Types'].map((title) => (
            <a key={title} href={`#${anchorOf(title)}`} className={LINK_CLASS}>
              {title}
            </a>
          ))}
        </nav>
        <main className="relative min-w-0 flex-1 overflow-auto">
          <div className="page-column flex flex-col gap-8">
            <div id="basics" className="scroll-mt-8">
              <h1 className="font-semibold text-xl">API reference</h1>
              <p className="mb-4 text-muted">{info.description}</p>
              <Basics />
            </div>
            {tags.map(({ name, description }) => (
              <Chapter key={name} title={name} text={description}>
                {operations
                  .filter(({ operation }) => operation.tags.includes(name))
                  .map((found) => (
                    <OperationCard
                      key={found.operation.operationId}
                      {...found}
                      schemas={components.schemas}
                    />
                  ))}
              </Chapter>
            ))}
            <Types {...components} />
          </div>
        </main>
      </div>
    </>
  );
}
