/** @type {import('./impostor-bake.js').Baker} */
export const webgpuBaker: import("./impostor-bake.js").Baker;
