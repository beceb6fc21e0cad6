/** Compiles the core, or says what it needs. */
export function compile(): WebAssembly.Module;
