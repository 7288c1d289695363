/** A description from the document, in which backticks mark code. */
export const Prose = ({ text }: { text: string }) =>
  text.split('`').map((part, at) =>
    at % 2 === 0 ? (
      part
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: the parts never move
      <code key={at} className="rounded bg-hover px-1 font-mono text-ink text-xs">
        {part}
      </code>
    ),
  );

export const anchorOf = (title: string) => title.toLowerCase().replaceAll(' ', '-');
