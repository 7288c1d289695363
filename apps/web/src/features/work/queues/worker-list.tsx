import { figure } from '@emend/text/words';
import type { Output } from '@/server/calls';
import { ProgressBar } from '@/ui/progress-bar';
import { Notice } from '@/ui/states';
import { RunName } from './run-name';
import { elapsed } from './words';

export function WorkerList({ workers }: Pick<Output<'getQueues'>, 'workers'>) {
  if (workers.length === 0)
    return <Notice tone="bad">No worker is running. Runs wait until one starts.</Notice>;
  return (
    <table className="list-table">
      <thead>
        <tr>
          <th>Host</th>
          <th>Working on</th>
          {['Process', 'Threads', 'Memory', 'Last seen'].map((title) => (
            <th key={title} className="whitespace-nowrap text-right">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {workers.map(({ workerId, host, pid, threads, memoryBytes, silentSeconds, runs }) => (
          <tr key={workerId}>
            <td className="w-1/5 max-w-0 truncate font-medium" title={host}>
              {host}
            </td>
            <td className="w-2/5 max-w-0">
              {runs.length === 0 && <span className="text-muted">Nothing</span>}
              {runs.map((run) => (
                <div key={run.id} className="flex items-center justify-between gap-3">
                  <RunName run={run} />
                  <ProgressBar label="Progress" fraction={run.progress} className="w-20 shrink-0" />
                </div>
              ))}
            </td>
            <td className="text-right">{pid}</td>
            <td className="text-right">{threads}</td>
            <td className="whitespace-nowrap text-right">{figure(Math.round(memoryBytes / 1024 ** 2))} MB</td>
            <td className="w-28 whitespace-nowrap text-right">{elapsed(silentSeconds)} ago</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
