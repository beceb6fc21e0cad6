/** Runs in the page: a stage that shows WebGPURenderer's velocity output as colours. */
import { RenderPipeline } from 'three/webgpu';
import { mrt, output, pass, vec4, velocity } from 'three/tsl';
import { differences } from './pixels.js';
import { THREE, withStage as withPlainStage } from './three-stage.js';

export * from './three-stage.js';

export const withStage = (action) =>
  withPlainStage((stage) => {
    const { renderer, scene, camera, setup, show } = stage;
    const drawn = pass(scene, camera).setMRT(mrt({ output, velocity }));
    const motion = drawn.getTextureNode('velocity').xy.mul(3).add(0.5);
    const pipeline = new RenderPipeline(renderer, vec4(motion, 0, 1));
    pipeline.outputColorTransform = false;
    Object.assign(setup, { shadows: false, render: () => pipeline.render() });

    /** Compares the last of some frames. `step(object, frame)` comes before each. */
    const compareMotion = (objects, frames, step) => {
      const [ours, theirs] = objects.map((object) =>
        Array.from({ length: frames }, (_, frame) => show(object, () => step(object, frame))).at(
          -1,
        ),
      );
      const moving = differences(theirs, show(new THREE.Group()));
      return { moving, wrong: differences(ours, theirs) };
    };
    return action({ ...stage, compareMotion });
  });
