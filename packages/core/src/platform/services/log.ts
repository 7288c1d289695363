import { type DestinationStream, type Logger, pino } from 'pino';

// An error's message may quote anything: Prisma's repeats the query's arguments, Postgres's the value that it
// refused, and JSON's the text that it could not parse. So no message is logged, only what kind of error it was
// and where it was thrown.

/** Codes and names that a library gives, at these paths of an error. None is made from data. */
const FACTS = {
  code: ['code'],
  syscall: ['syscall'],
  address: ['address'],
  port: ['port'],
  constraint: ['constraint'],
  model: ['meta', 'modelName'],
  sqlState: ['meta', 'driverAdapterError', 'cause', 'originalCode'],
  driverError: ['meta', 'driverAdapterError', 'cause', 'kind'],
  originalCode: ['originalCode'],
  digest: ['digest'],
};
const IDENTIFIER = /^[\w.:@-]{1,64}$/;
const FRAME = /^ {4}at (.+:\d+:\d+\)?)$/gm;
const MAX_CAUSES = 4;

function factsOf(error: object) {
  const facts = Object.entries(FACTS).map(([name, path]) => {
    const fact = path.reduce<unknown>((part, key) => Object(part)[key], error);
    return [
      name,
      typeof fact === 'number' || (typeof fact === 'string' && IDENTIFIER.test(fact)) ? fact : undefined,
    ];
  });
  return Object.fromEntries(facts);
}

/** The stack starts with the message, whose own lines could pass for frames. */
function framesOf({ stack = '', message }: Error): string[] {
  const start = stack.indexOf(message);
  return Array.from(
    stack.slice(start < 0 ? 0 : start + message.length).matchAll(FRAME),
    ([, frame]) => frame,
  );
}

function describeError(error: unknown, depth = 0): object {
  if (typeof error !== 'object' || error === null) return { type: typeof error };
  const { cause = error instanceof AggregateError ? error.errors[0] : undefined } = error as Error;
  return {
    ...(error instanceof Error && { type: error.name, stack: framesOf(error) }),
    ...factsOf(error),
    cause: cause === undefined || depth === MAX_CAUSES ? undefined : describeError(cause, depth + 1),
  };
}

/** JSON lines. Give a fixed message, ids, and an error as `err`: never a URL, or anything that a person typed. */
export const createLog = (level = 'warn', destination?: DestinationStream): Logger =>
  pino(
    {
      level,
      serializers: { err: (error) => describeError(error) },
      hooks: {
        // Without a message, pino would take the error's.
        logMethod(args, method) {
          const hasMessage = args.some((arg) => typeof arg === 'string');
          method.apply(this, hasMessage ? args : [args[0] as object, 'An error']);
        },
      },
    },
    destination,
  );
