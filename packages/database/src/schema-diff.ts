import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import pg from 'pg';

export const schemaFile = fileURLToPath(new URL('../../../prisma/schema.prisma', import.meta.url));

// TypeScript declares this global only with the browser's.
declare const WebAssembly: {
  instantiate(code: Uint8Array, imports: object): Promise<{ instance: { exports: Record<string, unknown> } }>;
};

// Prisma's native schema engine is a download from outside npm. Its WebAssembly build is an ordinary package.
const engineFolder = dirname(createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm'));
const { instance } = await WebAssembly.instantiate(
  await readFile(join(engineFolder, 'schema_engine_bg.wasm')),
  { './schema_engine_bg.js': bindings },
);
Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
bindings.__wbg_set_wasm(instance.exports);
(instance.exports.__wbindgen_start as () => void)();

/**
 * The SQL that would take the database to the Prisma schema, or undefined when they agree.
 * What Prisma cannot express (checks, triggers, expression indexes) is not compared.
 */
export async function diffSchema(url: string, schema: string): Promise<string | undefined> {
  const files = [{ path: 'schema.prisma', content: schema }];
  const pool = catalogPool(url);
  try {
    const engine = await bindings.SchemaEngine.new(
      { datamodels: [['schema.prisma', schema]] },
      () => {},
      bindMigrationAwareSqlAdapterFactory(new PrismaPg(pool)),
    );
    const { exitCode, stdout } = await engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: '.' },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? undefined : String(stdout);
  } finally {
    await pool.end();
  }
}

/** A pool that steers the engine's catalogue queries round two faults of its WebAssembly build. */
function catalogPool(url: string): pg.Pool {
  const pool = new pg.Pool({ connectionString: url, max: 1 });
  const send = pool.query.bind(pool);
  const { CHAR, TEXT } = pg.types.builtins;
  const query = async (config: pg.QueryConfig, values?: unknown[]) => {
    // The engine panics on reading a constraint that is not a key, and would not compare it anyway.
    const text = config.text.replace("contype NOT IN ('p', 'u', 'f')", 'false');
    const result = await send({ ...config, text }, values);
    // The adapter does not know the catalogue's one-byte "char" type.
    for (const field of result.fields ?? []) if (field.dataTypeID === CHAR) field.dataTypeID = TEXT;
    return result;
  };
  return Object.assign(pool, { query });
}
