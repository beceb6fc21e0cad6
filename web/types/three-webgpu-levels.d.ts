export function buildLevels(model: import("./three/models/check-model.js").Model, options?: LevelOptions): Promise<BuiltModel>;
export type BuiltModel = import("./three/levels/build-levels.js").BuiltModel;
export type LevelOptions = import("./three/levels/build-levels.js").LevelOptions<import("three/webgpu").WebGPURenderer>;
