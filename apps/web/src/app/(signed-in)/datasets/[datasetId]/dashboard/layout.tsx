export { DashboardShell as default } from '@/dashboards/dashboard-shell';
