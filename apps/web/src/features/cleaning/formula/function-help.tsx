import type { FunctionHelp } from '@emend/formula';
import { Fragment } from 'react';

/** A function's arguments, with the one that is being typed in bold, what it does, and an example. */
export function Help({ help, argument }: { help: FunctionHelp; argument?: number }) {
  const [example, result] = help.example;
  return (
    <span className="wrap-anywhere block">
      <code className="text-ink">
        {help.name}(
        {help.takes.map((name, at) => (
          <Fragment key={name}>
            {at > 0 && ', '}
            {at === argument ? <strong>{name}</strong> : name}
          </Fragment>
        ))}
        )
      </code>{' '}
      {help.help}
      <span className="block">
        <code>{example}</code> gives <code>{result}</code>
      </span>
    </span>
  );
}
