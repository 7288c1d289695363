interface Props {
  texts: readonly string[];
  /** Set to the right, as their cells are. */
  figures?: readonly string[];
  /** For screen readers alone, over a last column of buttons. */
  actions?: string;
}

/** The head of a `list-table`. */
export const Headings = ({ texts, figures = [], actions }: Props) => (
  <thead>
    <tr>
      {texts.map((title) => (
        <th key={title}>{title}</th>
      ))}
      {figures.map((title) => (
        <th key={title} className="text-right">
          {title}
        </th>
      ))}
      {actions && (
        <th>
          <span className="sr-only">{actions}</span>
        </th>
      )}
    </tr>
  </thead>
);
