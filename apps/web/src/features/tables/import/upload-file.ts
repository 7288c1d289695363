import { LIMITS } from '@emend/formats/settings';
import { byteSize } from '@emend/text/words';
import { CallError, unreachable } from '@/ui/call';

export const MAX_SIZE = byteSize(LIMITS.bytes);
/** For a file chooser's `accept`. */
export const FILE_TYPES = '.csv,.tsv,.txt,.xlsx,.xlsm,.xlsb,.xls,.ods,.jsonl,.ndjson,.json,.parquet,.gz,.zip';

/** With XMLHttpRequest, because `fetch` does not say how much it has sent. */
export function uploadFile(
  file: File,
  onProgress: (fraction: number) => void,
): Promise<{ uploadId: string }> {
  return new Promise((resolve, reject) => {
    if (file.size > LIMITS.bytes) throw new CallError('tooLarge', `A file can have at most ${MAX_SIZE}.`);
    const request = new XMLHttpRequest();
    request.open('POST', `/internal/upload?${new URLSearchParams({ name: file.name })}`);
    request.responseType = 'json';
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onerror = () => reject(unreachable());
    request.onload = () => {
      const { status, response } = request;
      if (status === 200) resolve(response);
      else
        reject(
          new CallError('refused', response?.message ?? `The upload was refused with status ${status}.`),
        );
    };
    request.send(file);
  });
}
