/** An app that uses drei, drawn as it is and after the one line that moves it over. */
import { Instance, Instances, Merged } from '@react-three/drei/core/Instances.js';
import { createRoot, extend } from '@react-three/fiber';
import { InstanceBufferMesh } from 'instancing-wasm/three';
import { differences, litPixels, makeContext, picture, SIDE } from 'pixels';
import { StrictMode, useEffect, useRef } from 'react';
import * as THREE from 'three';

const ball = new THREE.Mesh(new THREE.SphereGeometry(0.4), new THREE.MeshNormalMaterial());

function Shapes({ shift, count, extra }) {
  const ref = useRef();
  useEffect(() => {
    const mesh = ref.current;
    return () => mesh.dispose();
  }, []);
  return (
    <>
      <Instances ref={ref} name="boxes" limit={50} {...extra}>
        <boxGeometry />
        <meshBasicMaterial />
        {Array.from({ length: count }, (_, k) => (
          <Instance
            key={k}
            position={[1.5 * k - 3 + shift, 1, 0]}
            rotation-y={k}
            color={k % 2 ? 'red' : 'teal'}
          />
        ))}
      </Instances>
      <Merged meshes={[ball]}>
        {(Ball) => [-2, 0, 2].map((x) => <Ball key={x} position={[x, shift - 1, 0]} />)}
      </Merged>
    </>
  );
}

async function picturesOfSteps(firstProps) {
  const gl = makeContext();
  const root = createRoot(gl.canvas);
  const size = { width: SIDE, height: SIDE, top: 0, left: 0 };
  await root.configure({ gl: { context: gl }, size, dpr: 1, frameloop: 'never' });
  const pictures = [];
  let store;
  for (const props of [
    { shift: 0, count: 3, extra: firstProps },
    { shift: 0.5, count: 20 },
    { shift: -1, count: 2 },
  ]) {
    store = root.render(
      <StrictMode>
        <Shapes {...props} />
      </StrictMode>,
    );
    // drei hears of its instances in one commit, and places them from the matrices of the frame before.
    for (let frame = 0; frame < 5; frame++) {
      await new Promise(requestAnimationFrame);
      store.getState().advance(frame);
    }
    pictures.push(picture(gl));
  }
  return { pictures, boxes: store.getState().scene.getObjectByName('boxes') };
}

async function compare() {
  extend(THREE);
  const plain = await picturesOfSteps();
  extend({ InstancedMesh: InstanceBufferMesh });
  const ours = await picturesOfSteps({ maxDistance: 50 });
  return {
    isOurs: [plain, ours].map(({ boxes }) => boxes instanceof InstanceBufferMesh),
    maxDistance: String(ours.boxes.maxDistance),
    results: plain.pictures.map((each, k) => ({
      covered: litPixels(each),
      wrong: differences(ours.pictures[k], each),
    })),
  };
}
window.results = compare();
