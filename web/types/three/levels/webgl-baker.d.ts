/** @type {import('./impostor-bake.js').Baker} */
export const webglBaker: import("./impostor-bake.js").Baker;
