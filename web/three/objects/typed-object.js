// The same class, for which typed-object.d.ts declares what JSDoc cannot.
export { InstancedObject as TypedObject } from './instanced-object.js';
