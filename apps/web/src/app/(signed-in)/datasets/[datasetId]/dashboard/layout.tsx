export { DashboardShell as default } from '@/features/trust/dashboards/dashboard-shell';
