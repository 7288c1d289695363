import { ReviewScreen } from '@/features/cleaning/review/review-screen';
import { DownloadButton } from '@/features/publishing/downloads/download-button';

export const metadata = { title: 'Review' };

export default function ReviewPage() {
  return <ReviewScreen DownloadButton={DownloadButton} />;
}
