/** Serves the demo on loopback: node tools/serve-demo.js PORT */
import { createServer } from 'node:http';
import sirv from 'sirv';

const port = Number(process.argv[2]);
const server = createServer(sirv('demo', { dev: true }));
server.on('error', ({ code, message }) => {
  const cause = code === 'EADDRINUSE' ? `Port ${port} is in use` : message;
  console.error(`${cause}. Choose another port, as in: make demo PORT=${port + 1}`);
  process.exitCode = 1;
});
server.listen(port, '127.0.0.1', () =>
  console.log(`The demo is at http://127.0.0.1:${server.address().port}/ (Ctrl-C stops it)`),
);
