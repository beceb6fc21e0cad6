/** Runs in the page: three-pools.js, and the shaders that a forest is drawn with. */
import {
  backend,
  bufferOf,
  InstanceBufferModel,
  lambert,
  THREE,
  withStage as withPlainStage,
} from './three-pools.js';

export * from './three-pools.js';

const { buildLevels } = await import(
  `../../web/three${backend === 'webgl' ? '' : '-webgpu'}-levels.js`
);

export const withStage = (action) =>
  withPlainStage((stage) => {
    const { renderer, camera, show } = stage;

    /** With levels, fades, impostors, specks and their shadows. */
    async function shadersOfForest() {
      const ball = new THREE.Mesh(new THREE.SphereGeometry(1, 24, 16), lambert('green'));
      const built = await buildLevels(ball, { renderer });
      const rows = Array.from({ length: 200 }, (_, k) => ({
        z: -k / 4,
        sx: 0.97 ** k,
        sy: 0.97 ** k,
        sz: 0.97 ** k,
      }));
      const device = renderer.backend?.device;
      const gl = device ? undefined : renderer.getContext();
      const shaders = [];
      const [owner, name] = device ? [device, 'createShaderModule'] : [gl, 'shaderSource'];
      const real = owner[name].bind(owner);
      owner[name] = (...values) => (shaders.push(values[1] ?? values[0].code), real(...values));
      camera.lookAt(0, 0, -9);
      show(new InstanceBufferModel(bufferOf(rows), built));
      return {
        shaders,
        isGlsl: !device,
        hasConservativeDepth:
          backend === 'webgl' && gl.getExtension('EXT_conservative_depth') !== null,
      };
    }
    return action({ ...stage, shadersOfForest });
  });
