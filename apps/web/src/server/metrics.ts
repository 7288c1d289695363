import { readLoad } from '@emend/core/requests';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { services } from './services';

function createMetrics() {
  const registry = new Registry();
  if (process.env.EMEND_METRICS_TOKEN) collectDefaultMetrics({ register: registry });
  const requests = new Histogram({
    name: 'emend_request_duration_seconds',
    help: 'Time until a response starts, by use-case or route.',
    labelNames: ['route', 'status'],
    buckets: [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30],
    registers: [registry],
  });
  return { registry, requests };
}

// Next may load a module more than once in a process.
const shared = globalThis as { emendMetrics?: ReturnType<typeof createMetrics> };

function metrics() {
  shared.emendMetrics ??= createMetrics();
  return shared.emendMetrics;
}

export async function measure(route: string, handle: () => Promise<Response>): Promise<Response> {
  const stop = metrics().requests.startTimer({ route });
  const response = await handle();
  const seconds = stop({ status: response.status });
  services().log.info(
    { route, status: response.status, ms: Math.round(1000 * seconds) },
    'A request was answered',
  );
  return response;
}

/** Made anew for each scrape, so that a worker that has gone leaves no series behind. */
function loadMetrics({ queues, workers }: Awaited<ReturnType<typeof readLoad>>): Registry {
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]) =>
    new Gauge({ name: `emend_${name}`, help, labelNames, registers: [registry] });

  const runs = gauge('runs', 'Runs that are queued or running.', 'kind', 'state');
  const ended = gauge('runs_ended_last_day', 'Runs that ended in the last 24 hours.', 'kind', 'state');
  const wait = gauge('queue_oldest_wait_seconds', 'How long the oldest queued run has waited.', 'kind');
  for (const { kind, active, recent, oldestWaitSeconds } of queues) {
    for (const [state, count] of Object.entries(active)) runs.set({ kind, state }, count);
    for (const [state, count] of Object.entries(recent)) ended.set({ kind, state }, count);
    wait.set({ kind }, oldestWaitSeconds ?? 0);
  }

  gauge('workers', 'Workers with a sign of life in the last 30 seconds.').set(workers.length);
  const threads = gauge('worker_threads', 'The threads of a worker.', 'host', 'pid');
  const memory = gauge(
    'worker_resident_memory_bytes',
    'The memory of a worker and its threads.',
    'host',
    'pid',
  );
  for (const { host, pid, ...worker } of workers) {
    threads.set({ host, pid }, worker.threads);
    memory.set({ host, pid }, worker.memoryBytes);
  }
  return registry;
}

/** This process's own metrics, and the installation's unless the database is down. */
export async function scrape(): Promise<Response> {
  const load = await readLoad(services()).catch((error) => {
    services().log.warn({ err: error }, 'The queues could not be measured');
  });
  const all = Registry.merge([metrics().registry, ...(load ? [loadMetrics(load)] : [])]);
  return new Response(await all.metrics(), { headers: { 'Content-Type': all.contentType } });
}
