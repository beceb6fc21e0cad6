/** A velocity output has each instance's own motion, as plain meshes give it. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';

const test = pageSuite('velocity-stage.js');

function assertMoving(results) {
  for (const { moving, wrong } of [results].flat())
    assert.ok(moving > 60 && wrong <= moving / 20, `${wrong} of ${moving} moving pixels differ`);
}

test('instances that move, turn and morph, and then come to rest', async ({ inPage }) => {
  const [moved, rested] = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, variedRows, instancedTwin, compareMotion }) => {
      const geometry = new THREE.BoxGeometry();
      geometry.morphAttributes.position = [geometry.clone().scale(2, 1, 1).attributes.position];
      const material = new THREE.MeshBasicMaterial();
      const [matrix, weights] = [new THREE.Matrix4(), new THREE.Mesh(geometry)];
      const step = (mesh, frame) => {
        for (let i = 0; i < 6; i++) {
          if (i % 2)
            mesh.setMatrixAt(
              i,
              matrix.makeRotationY(frame / 5).setPosition(i - 3 + frame / 6, 2, i - 3),
            );
          weights.morphTargetInfluences[0] = i === 2 ? frame / 4 : 0;
          mesh.setMorphAt(i, weights);
        }
        mesh.instanceMatrix.needsUpdate = mesh.morphTexture.needsUpdate = true;
      };
      return [3, 5].map((frames) => {
        const twin = instancedTwin(bufferOf(variedRows(), { rotation: true }), geometry, material);
        return compareMotion([InstanceBufferMesh.from(twin), twin], frames, (mesh, frame) =>
          step(mesh, Math.min(frame, 2)),
        );
      });
    },
  );
  assertMoving(moved);
  assert.equal([rested.wrong, rested.moving], [0, 0]);
});

test('an instance that a removal has moved keeps its own past, and a new one has none', async ({
  inPage,
}) => {
  const result = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, variedRows, plainMeshes, compareMotion }) => {
      const look = [new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()];
      const buffer = bufferOf(variedRows(), { rotation: true });
      const [ours, plain] = [new InstanceBufferMesh(buffer, ...look), plainMeshes(buffer, ...look)];
      return compareMotion([ours, plain], 3, (object, frame) => {
        if (frame < 2) return;
        if (object === plain) {
          plain.children[5].position.set(2, 1.4, 2);
          plain.remove(plain.children[1]).add(new THREE.Mesh(...look).translateY(3));
        } else {
          buffer.setTransform(5, 2, 1.4, 2);
          buffer.swapRemove(1);
          buffer.addInstance(0, 3, 0);
        }
      });
    },
  );
  assertMoving(result);
});

test('clips move skins, morphs and parts, also while they fade', async ({ inPage }) => {
  const results = await inPage(
    ({
      THREE,
      InstanceBufferModel,
      animationAttributes,
      bufferOf,
      variedRows,
      makeCreature,
      compareMotion,
    }) =>
      [0, 1].map((fade) => {
        const [{ x, y, z }, size] = [variedRows()[4], 2];
        const [ours, theirs] = [makeCreature(), makeCreature()];
        const buffer = bufferOf([{ x, y, z, sx: size, sy: size, sz: size }], {
          attributes: animationAttributes,
        });
        const model = new InstanceBufferModel(buffer, { levels: [ours.model], clips: ours.clips });
        const plain = new THREE.Group().add(theirs.model);
        plain.position.set(x, y, z);
        plain.scale.setScalar(size);
        const mixer = new THREE.AnimationMixer(theirs.model);
        const [first, second] = theirs.clips.map((clip) => mixer.clipAction(clip.clip ?? clip));
        first.play();
        model.play(0, 0);
        if (fade) {
          first.crossFadeTo(second.play(), fade);
          model.play(0, 1, { fade });
        }
        return compareMotion([model, plain], 3, (object) =>
          object === model ? (model.time += 0.1) : mixer.update(0.1),
        );
      }),
  );
  assertMoving(results);
});

test.run();
