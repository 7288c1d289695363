import type { ComponentType } from 'react';

export interface DownloadButtonProps {
  /** Left out, it is the top bar's. */
  label?: string;
  look?: 'plain' | 'primary';
  isMerged?: boolean;
}

/** Downloads are on a higher floor, so a screen's route hands it the button. */
export interface WithDownload {
  DownloadButton: ComponentType<DownloadButtonProps>;
}
