/** Compiles the core, or says what in the environment prevents it. */
export function compile(): WebAssembly.Module;
