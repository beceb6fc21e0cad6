/** For `node --import`: puts the build named by CORE_MODULE in place of the committed one. */
import { register } from 'node:module';
import { pathToFileURL } from 'node:url';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) register(import.meta.url);

export function resolve(specifier, context, next) {
  const swapped =
    specifier === './generated/wasm.js' && !context.parentURL.includes('node_modules');
  return next(swapped ? pathToFileURL(process.env.CORE_MODULE).href : specifier, context);
}
