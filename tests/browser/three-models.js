/** Runs in the page, or in Node: models made in code, and what clones of them would show. */
import * as THREE from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

export async function throughGltf(object, animations = []) {
  const bytes = await new GLTFExporter().parseAsync(object, { binary: true, animations });
  return new GLTFLoader().parseAsync(bytes, '');
}

function part(name, geometry, color, position, Type = THREE.Mesh) {
  const mesh = Object.assign(new Type(geometry, new THREE.MeshStandardMaterial({ color })), {
    name,
  });
  mesh.position.set(...position);
  return mesh;
}

/** Nested, turned and unevenly scaled nodes, one of them mirrored. */
export function makeTruck() {
  const body = part('body', new THREE.BoxGeometry(1.4, 0.5, 0.8), 'white', [0, 0.2, 0]);
  const cab = part('cab', new THREE.ConeGeometry(0.4, 0.8, 5), 'orange', [0.4, 0.6, 0]);
  cab.rotation.z = 0.6;
  cab.scale.set(-1, 1, 0.7);
  const wheel = new THREE.CylinderGeometry(0.3, 0.3, 0.2, 5);
  const wheels = [-0.5, 0.5].map((x, k) =>
    part(`wheel${k}`, wheel, 'teal', [x, -0.3, 0.5]).rotateX(Math.PI / 2),
  );
  return new THREE.Group().add(body.add(cab, ...wheels)).rotateY(0.3);
}

const turns = (...angles) =>
  angles.flatMap((angle) =>
    new THREE.Quaternion().setFromAxisAngle(new THREE.Vector3(0, 0, 1), angle).toArray(),
  );

/** A skinned stalk that also morphs, with a hat on its top bone. Its clips bend, swell and hop. */
export function makeCreature() {
  const geometry = new THREE.CylinderGeometry(0.25, 0.35, 2, 6, 4).translate(0, 1, 0);
  const { position } = geometry.attributes;
  const shares = Array.from({ length: position.count }, (_, i) => position.getY(i) / 2);
  geometry.setAttribute(
    'skinIndex',
    new THREE.Uint16BufferAttribute(
      shares.flatMap(() => [0, 1, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    'skinWeight',
    new THREE.Float32BufferAttribute(
      shares.flatMap((share) => [1 - share, share, 0, 0]),
      4,
    ),
  );
  geometry.morphAttributes.position = [geometry.clone().scale(2.5, 1, 1).attributes.position];
  const stalk = part('stalk', geometry, 'lime', [0, 0, 0], THREE.SkinnedMesh);
  const [root, top] = ['root', 'top'].map((name) => Object.assign(new THREE.Bone(), { name }));
  top.position.y = 1;
  const hat = part('hat', new THREE.BoxGeometry(0.8, 0.3, 0.8), 'red', [0, 1.1, 0]);
  const model = new THREE.Group().add(stalk, root.add(top.add(hat)));
  model.updateMatrixWorld();
  stalk.bind(new THREE.Skeleton([root, top]));
  const clips = [
    new THREE.AnimationClip('bend', 1, [
      new THREE.QuaternionKeyframeTrack('top.quaternion', [0, 0.5, 1], turns(0, 1.2, 0)),
    ]),
    new THREE.AnimationClip('swell', 2, [
      new THREE.NumberKeyframeTrack('stalk.morphTargetInfluences', [0, 2], [0, 1]),
      new THREE.VectorKeyframeTrack('hat.scale', [0, 2], [1, 1, 1, 2, 1, 0.5]),
    ]),
    new THREE.AnimationClip('hop', 1, [
      new THREE.VectorKeyframeTrack('root.position', [0, 1], [0, 0, 0, -30, 0, 0]),
    ]),
  ];
  return { model, clips };
}

/** For each instance a tinted clone of `modelOf(index)`, posed by an AnimationMixer. */
export function clonesOf(buffer, modelOf, clips = [], time = 0) {
  const group = new THREE.Group();
  for (let index = 0; index < buffer.count; index++) {
    if (!modelOf(index)) continue;
    const { r, g, b, animation: [number, offset, speed] = [] } = buffer.getInstance(index);
    const copy = clone(modelOf(index));
    copy.traverse((node) => {
      node.frustumCulled = false;
      if (node.material)
        (node.material = node.material.clone()).color.multiply(new THREE.Color().setRGB(r, g, b));
    });
    if (clips[number]) {
      const { clip = clips[number], loop = true } = clips[number].clip ? clips[number] : {};
      const moment = time * speed + offset;
      const mixer = new THREE.AnimationMixer(copy);
      const action = mixer.clipAction(clip).setLoop(THREE.LoopOnce).play();
      action.paused = true;
      action.time = loop
        ? THREE.MathUtils.euclideanModulo(moment, clip.duration)
        : THREE.MathUtils.clamp(moment, 0, clip.duration);
      mixer.update(0);
    }
    const holder = Object.assign(new THREE.Group(), {
      matrixAutoUpdate: false,
      name: String(index),
    });
    buffer.getMatrix(index, holder.matrix);
    group.add(holder.add(copy));
  }
  group.updateMatrixWorld(true);
  return group;
}
