/** Checks and bundles programs inside a project that has the package installed. */
import { tool } from './installed.js';

/** This checks the package's own declarations too. */
export const FOR_NODE = ['--module', 'nodenext'];
/** As Vite's templates have it. The declarations of `three/webgpu` need `skipLibCheck`. */
export const FOR_BUNDLER = ['--module', 'preserve', '--jsx', 'react-jsx', '--skipLibCheck'];

/** What strict TypeScript reports: nothing, if all is well. */
export function typeErrors(project, flags, files) {
  const strict = '--strict --noEmit --target es2022 --types three'.split(' ');
  try {
    return project.run(tool('tsc'), ...strict, ...flags, ...files);
  } catch (error) {
    return error.message;
  }
}

const mounting = (file) => `import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import App from './${file}';
const root = createRoot(document.body.appendChild(document.createElement('div')));
root.render(<StrictMode><App /></StrictMode>);`;

/** Writes app.js. A .tsx file, or App.jsx, exports a React component, which is mounted in StrictMode. */
export function bundle(project, file, ...flags) {
  const isComponent = file.endsWith('.tsx') || file === 'App.jsx';
  if (isComponent) project.write('mount.jsx', mounting(file));
  const entry = isComponent ? 'mount.jsx' : file;
  const common = '--bundle --format=esm --jsx=automatic --outfile=app.js'.split(' ');
  project.run(tool('esbuild'), entry, ...common, ...flags);
}
