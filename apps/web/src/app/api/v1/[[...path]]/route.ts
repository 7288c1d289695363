// Even a method that no route takes gets an error in the API's own shape.
export {
  serveApi as DELETE,
  serveApi as GET,
  serveApi as OPTIONS,
  serveApi as PATCH,
  serveApi as POST,
  serveApi as PUT,
} from '@/api/serve-api';
