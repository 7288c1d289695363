import { SearchX } from 'lucide-react';
import { LinkButton } from '@/ui/button';
import { Empty } from '@/ui/states';

export default function NotFound() {
  return (
    <Empty
      icon={<SearchX />}
      title="There is nothing here"
      text="The link may be wrong, or what it pointed to was deleted."
    >
      <LinkButton href="/">Go to datasets</LinkButton>
    </Empty>
  );
}
