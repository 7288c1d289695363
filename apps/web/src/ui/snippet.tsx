import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { Button } from './button';

/** Text to take elsewhere. Pages get the clipboard only on HTTPS and localhost, so one click also selects it. */
export function Snippet({ label, text, autoFocus }: { label: string; text: string; autoFocus?: boolean }) {
  const [isCopied, setIsCopied] = useState(false);
  return (
    <figure aria-label={label} className="min-w-0">
      <figcaption className="mb-1 font-medium">{label}</figcaption>
      <div className="flex items-start gap-2 rounded-md border bg-panel py-1 pr-1 pl-3">
        <code className="min-w-0 flex-1 select-all whitespace-pre-wrap break-all py-1.5 font-mono text-xs">
          {text}
        </code>
        {navigator.clipboard && (
          <Button
            small
            autoFocus={autoFocus}
            look="quiet"
            onClick={() => navigator.clipboard.writeText(text).then(() => setIsCopied(true))}
            onBlur={() => setIsCopied(false)}
          >
            {isCopied ? <Check /> : <Copy />}
            {isCopied ? 'Copied' : 'Copy'}
          </Button>
        )}
      </div>
    </figure>
  );
}
