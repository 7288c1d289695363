/** A ref for the active item of a list, which keeps it in view. */
export const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'nearest' });
