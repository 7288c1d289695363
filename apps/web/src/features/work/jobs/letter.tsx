/** The paper's name for a part of a job. Screen readers get the question beside it alone. */
export const Letter = ({ children }: { children: string }) => (
  <span
    aria-hidden="true"
    className="inline-grid size-5 shrink-0 place-items-center rounded-sm bg-hover font-medium text-muted text-xs"
  >
    {children}
  </span>
);
