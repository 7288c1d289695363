/** For a process that may clean large tables. V8 reads these at each compilation or collection, so they can be set at any time. */
export const FOR_LARGE_TABLES = [
  // By default each thread's heap may grow fourfold between collections, and most of that is garbage.
  '--heap-growing-percent=30',
  // What labelling allocates lasts, from which V8 would conclude that what judging allocates at the same places will too.
  '--no-allocation-site-pretenuring',
  // Every thread compiles the engine for itself, and more inlining costs more time than it saves.
  '--max-inlined-bytecode-size-cumulative=300',
  // For the same reason, a function must run six times as long before it is optimised. Node 24 refuses this flag.
  ...(process.versions.node.startsWith('20.') ? ['--interrupt-budget=400000'] : []),
].join(' ');
