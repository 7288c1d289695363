export { ScheduleScreen as default } from '@/features/publishing/schedules/schedule-screen';

export const metadata = { title: 'Schedule' };
