/** Serves the demo on loopback: node tools/serve-demo.js PORT */
import { createServer } from 'node:http';
import sirv from 'sirv';

const port = Number(process.argv[2]);
const [demo, project] = ['demo', '.'].map((folder) => sirv(folder, { dev: true }));
// plain.html imports the library as it stands.
const server = createServer((request, response) =>
  (/^\/web\/[\w/-]+\.js$/.test(request.url) ? project : demo)(request, response),
);
server.on('error', ({ code, message }) => {
  const cause = code === 'EADDRINUSE' ? `Port ${port} is in use` : message;
  console.error(`${cause}. Choose another port, as in: make demo PORT=${port + 1}`);
  process.exitCode = 1;
});
server.listen(port, '127.0.0.1', () =>
  console.log(`The demo is at http://127.0.0.1:${server.address().port}/ (Ctrl-C stops it)`),
);
