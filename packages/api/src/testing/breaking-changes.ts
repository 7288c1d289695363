/** What may break a client that was written for the `old` document, by the promise in docs/api.md. */
export function breakingChanges(old, current): string[] {
  const resolve = (document, node) =>
    node.$ref
      ? {
          ...node.$ref
            .split('/')
            .slice(1)
            .reduce((at, step) => at[step], document),
          ...node,
          $ref: undefined,
        }
      : node;

  /** Each has one type. */
  function variantsOf(document, node) {
    const schema = resolve(document, node);
    const choices = schema.anyOf ?? schema.oneOf;
    if (choices) return choices.flatMap((choice) => variantsOf(document, choice));
    const values = 'const' in schema ? [schema.const] : schema.enum;
    return [schema.type].flat().map((type) => ({ ...schema, type, values }));
  }

  function compareLimits(was, is): string[] {
    const isTighter = (name, sign) => is[name] !== undefined && !(sign * (is[name] - was[name]) <= 0);
    return [
      ...['minimum', 'exclusiveMinimum', 'minLength', 'minItems'].filter((name) => isTighter(name, 1)),
      ...['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'].filter((name) => isTighter(name, -1)),
      ...['pattern', 'format'].filter((name) => is[name] !== undefined && is[name] !== was[name]),
    ].map((name) => `has a stricter ${name}`);
  }

  function compareVariant(was, is, isSent: boolean, at: string): string[] {
    const lostValues = is.values
      ? (was.values ?? ['anything']).filter((value) => !is.values.includes(value))
      : [];
    const [needed, given] = (isSent ? [is, was] : [was, is]).map(({ required = [] }) => required);
    return [
      ...lostValues.map((value) => `${at} can no longer be ${value}`),
      ...(isSent ? compareLimits(was, is).map((change) => `${at} ${change}`) : []),
      ...(!isSent && was.format && was.format !== is.format ? [`${at} has another format`] : []),
      ...needed
        .filter((name) => !given.includes(name) && is.properties[name])
        .map((name) => `${at}.${name} is now ${isSent ? 'required' : 'optional'}`),
      ...Object.entries(was.properties ?? {}).flatMap(([name, schema]) =>
        is.properties?.[name]
          ? compare(schema, is.properties[name], isSent, `${at}.${name}`)
          : `${at}.${name} is gone`,
      ),
      ...(was.items ? compare(was.items, is.items ?? {}, isSent, `${at}[]`) : []),
    ];
  }

  function compare(before, after, isSent: boolean, at: string): string[] {
    const [was, is] = [variantsOf(old, before), variantsOf(current, after)];
    const hasOtherDefault =
      'default' in before && JSON.stringify(before.default) !== JSON.stringify(after.default);
    const newTypes = is.filter(({ type }) => !was.some((variant) => variant.type === type));
    return [
      ...(isSent && hasOtherDefault ? [`${at} has another default`] : []),
      ...(isSent ? [] : newTypes.map(({ type }) => `${at} can now be ${type}`)),
      ...was.flatMap((variant) => {
        const [closest] = is
          .filter(({ type }) => type === variant.type)
          .map((other) => compareVariant(variant, other, isSent, at))
          .sort((a, b) => a.length - b.length);
        return closest ?? (isSent ? `${at} can no longer be ${variant.type}` : []);
      }),
    ];
  }

  const compareContent = (was = {}, is = {}, isSent: boolean, at: string) =>
    Object.entries(was).flatMap(([type, { schema }]) => {
      if (!is[type]) return `${at} can no longer be ${type}`;
      return schema ? compare(schema, is[type].schema ?? {}, isSent, at) : [];
    });

  /** As one object, so that they are compared as a body is. */
  function parametersOf(document, operation) {
    const parameters = operation.parameters.map((parameter) => resolve(document, parameter));
    return {
      type: 'object',
      properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
      required: parameters.filter(({ required }) => required).map(({ name }) => name),
    };
  }

  function compareOperation(was, is): string[] {
    if (!is) return ['is gone'];
    return [
      ...['operationId', 'security', 'tags']
        .filter((name) => JSON.stringify(was[name]) !== JSON.stringify(is[name]))
        .map((name) => `${name} has changed`),
      ...compare(parametersOf(old, was), parametersOf(current, is), true, 'parameters'),
      ...(is.requestBody?.required && !was.requestBody?.required ? ['body is now required'] : []),
      ...compareContent(was.requestBody?.content, is.requestBody?.content, true, 'body'),
      ...Object.entries(was.responses).flatMap(([status, response]) =>
        is.responses[status]
          ? compareContent(
              resolve(old, response).content,
              resolve(current, is.responses[status]).content,
              false,
              'answer',
            )
          : `no longer answers ${status}`,
      ),
    ];
  }

  return [
    ...Object.entries(old.paths).flatMap(([path, methods]) =>
      Object.entries(methods).flatMap(([method, was]) =>
        compareOperation(was, current.paths[path]?.[method]).map((change) => `${was.operationId}: ${change}`),
      ),
    ),
    // Generated clients name their types after these.
    ...Object.keys(old.components.schemas)
      .filter((name) => !current.components.schemas[name])
      .map((name) => `The schema ${name} is gone`),
  ];
}
