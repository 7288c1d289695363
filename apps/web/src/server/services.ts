import { type Services, servicesFromEnvironment } from '@emend/core';

// Next may load a module more than once in a process, and there must be one pool and one cache.
const shared = globalThis as { emendServices?: Services };

/** Connects on first use, so that a build needs no database. */
export function services(): Services {
  shared.emendServices ??= servicesFromEnvironment('request');
  return shared.emendServices;
}
