/**
 * Runs in the page: the ways in which three.js's examples and drei use an InstancedMesh. A pattern
 * builds its mesh, passes it through `convert`, and returns that with what to do for each frame.
 */
import * as THREE from 'three';
import { backend, InstanceBufferMesh } from './three-stage.js';

export * from './three-stage.js';

const nodes = backend === 'webgl' ? undefined : await import('three/webgpu');
const { Color, InstancedBufferAttribute, InstancedMesh, Matrix4, Object3D, Vector3 } = THREE;

const box = (side = 0.8) => new THREE.BoxGeometry(side, side, side);
const lambert = (options) => new THREE.MeshLambertMaterial(options);
const scattered = (i, salt) => THREE.MathUtils.seededRandom(1 + 97 * i + salt);
const hue = (i) => new Color().setHSL(scattered(i, 9), 0.9, 0.5);
const floats = (length, valueAt) => Float32Array.from({ length }, (_, k) => valueAt(k));

/** Rows of five, with one instance far out of view so that culling has work to do. */
function inRows(mesh) {
  for (let i = 0; i < mesh.count; i++) {
    const x = i === 7 ? 60 : 1.5 * (i % 5) - 3;
    mesh.setMatrixAt(i, new Matrix4().makeTranslation(x, 1, 1.5 * Math.floor(i / 5) - 2));
  }
  return mesh;
}

/** Lifts each instance by its attribute `lift`, and tints it by `glow`. */
function liftingMaterial() {
  if (nodes) {
    const { attribute, positionLocal, vec3 } = nodes.TSL;
    const positionNode = positionLocal.add(vec3(0, attribute('lift'), 0));
    return new nodes.MeshLambertNodeMaterial({ positionNode, colorNode: attribute('glow') });
  }
  const onBeforeCompile = (shader) => {
    shader.vertexShader = `attribute float lift; attribute vec3 glow; varying vec3 vGlow;
      ${shader.vertexShader.replace('#include <begin_vertex>', '$&\ntransformed.y += lift; vGlow = glow;')}`;
    shader.fragmentShader = `varying vec3 vGlow;
      ${shader.fragmentShader.replace('#include <color_fragment>', '$&\ndiffuseColor.rgb *= vGlow;')}`;
  };
  return Object.assign(lambert(), { onBeforeCompile });
}

export const PATTERNS = {
  'a lattice that a dummy object turns, with a count on a slider'(convert) {
    const mesh = convert(new InstancedMesh(box(), new THREE.MeshNormalMaterial(), 27));
    mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
    const dummy = new Object3D();
    const frame = (time) => {
      mesh.rotation.y = time / 3;
      for (let i = 0; i < 27; i++) {
        dummy.position.set(i % 3, Math.floor(i / 9) + 1.5, Math.floor(i / 3) % 3).subScalar(1);
        dummy.position.multiplyScalar(1.5);
        dummy.rotation.set(0, Math.sin(i + time), 2 * Math.cos(i + time));
        dummy.updateMatrix();
        mesh.setMatrixAt(i, dummy.matrix);
      }
      mesh.count = [27, 11, 20][time];
      mesh.instanceMatrix.needsUpdate = true;
      mesh.computeBoundingSphere();
    };
    return [mesh, frame];
  },

  'a wave that reads each matrix back, and fades the colours'(convert) {
    const source = inRows(new InstancedMesh(box(), lambert(), 20));
    for (let i = 0; i < 20; i++) source.setColorAt(i, hue(i));
    const mesh = convert(source);
    const [dummy, color] = [new Object3D(), new Color()];
    const frame = (time) => {
      for (let i = 0; i < mesh.count; i++) {
        mesh.getMatrixAt(i, dummy.matrix);
        dummy.matrix.decompose(dummy.position, dummy.quaternion, dummy.scale);
        dummy.position.y += Math.abs(Math.sin(time + i)) / 2;
        dummy.rotateX(0.3).updateMatrix();
        mesh.setMatrixAt(i, dummy.matrix);
        mesh.getColorAt(i, color);
        mesh.setColorAt(i, color.lerp(new Color('white'), 0.2));
      }
      mesh.instanceMatrix.needsUpdate = mesh.instanceColor.needsUpdate = true;
    };
    return [mesh, frame];
  },

  'balls that take a colour when a ray first meets them'(convert, { camera }) {
    const white = new Color('white');
    const source = inRows(new InstancedMesh(new THREE.IcosahedronGeometry(0.7, 1), lambert(), 20));
    for (let i = 0; i < 20; i++) source.setColorAt(i, white);
    const mesh = convert(source);
    const raycaster = new THREE.Raycaster();
    const frame = (time) => {
      camera.updateMatrixWorld();
      for (let x = -0.6; x < 0.6; x += 0.07) {
        raycaster.setFromCamera({ x, y: 0.17 * time - 0.1 }, camera);
        const [hit] = raycaster.intersectObject(mesh);
        const color = new Color();
        if (hit) mesh.getColorAt(hit.instanceId, color);
        if (!hit || !color.equals(white)) continue;
        mesh.setColorAt(hit.instanceId, hue(hit.faceIndex));
        mesh.instanceColor.needsUpdate = true;
      }
    };
    return [mesh, frame];
  },

  'stems and blossoms, scattered over a surface, that grow by scaling their matrices'(convert) {
    const { position, normal } = new THREE.TorusGeometry(2.5, 0.6, 4, 9).attributes;
    const stem = new THREE.CylinderGeometry(0.1, 0.1, 1, 4).rotateX(Math.PI / 2);
    const [stems, blossoms] = [stem, box(0.5).translate(0, 0, 0.7)].map((geometry) =>
      convert(new InstancedMesh(geometry, lambert(), position.count)),
    );
    const dummy = new Object3D();
    for (let i = 0; i < position.count; i++) {
      dummy.position.fromBufferAttribute(position, i).y += 1;
      dummy.scale.setScalar(i % 4 ? 0.6 : 0);
      dummy.lookAt(new Vector3().fromBufferAttribute(normal, i).add(dummy.position));
      dummy.updateMatrix();
      stems.setMatrixAt(i, dummy.matrix);
      blossoms.setMatrixAt(i, dummy.matrix);
      blossoms.setColorAt(i, hue(i));
    }
    const frame = () => {
      for (let i = 0; i < stems.count; i++) {
        stems.getMatrixAt(i, dummy.matrix);
        dummy.matrix.scale(new Vector3().setScalar(1.25));
        stems.setMatrixAt(i, dummy.matrix);
        blossoms.setMatrixAt(i, dummy.matrix);
      }
      stems.instanceMatrix.needsUpdate = blossoms.instanceMatrix.needsUpdate = true;
    };
    return [new THREE.Group().add(stems, blossoms), frame];
  },

  'a still cloud of random matrices, which is disposed of and made again'(convert) {
    const [group, geometry, material] = [new THREE.Group(), box(), new THREE.MeshNormalMaterial()];
    const frame = (time) => {
      group.children[0]?.removeFromParent().dispose();
      const mesh = new InstancedMesh(geometry, material, 100 + 200 * time);
      for (let i = 0; i < mesh.count; i++) {
        const [x, y, z, size] = [1, 2, 3, 4].map((salt) => scattered(i, salt));
        const turn = new THREE.Quaternion(x - 0.5, z, y - 0.5, size).normalize();
        const place = new Vector3(30 * x - 15, 3 * y, 30 * z - 15);
        mesh.setMatrixAt(i, new Matrix4().compose(place, turn, new Vector3(size, 1, size)));
      }
      group.add(convert(mesh));
    };
    return [group, frame];
  },

  'instanced attributes for onBeforeCompile or nodes, which go on being edited'(convert) {
    const lift = new InstancedBufferAttribute(new Float32Array(20), 1);
    const glow = Uint8Array.from({ length: 60 }, (_, k) => 255 * scattered(k, 5));
    const geometry = box().setAttribute('lift', lift);
    geometry.setAttribute('glow', new InstancedBufferAttribute(glow, 3, true));
    const mesh = convert(inRows(new InstancedMesh(geometry, liftingMaterial(), 20)));
    const frame = (time) => {
      for (let i = time; i < 20; i += 3) lift.setX(i, 1 + time / 2);
      lift.needsUpdate = true;
      mesh.geometry.attributes.glow.setXYZ(15 + time, 1, 0, 0).needsUpdate = true;
    };
    return [mesh, frame];
  },

  'attributes that are interleaved, and added once the mesh is made'(convert) {
    const mesh = convert(inRows(new InstancedMesh(box(), liftingMaterial(), 20)));
    const data = new THREE.InstancedInterleavedBuffer(new Float32Array(80), 4);
    mesh.geometry.setAttribute('lift', new THREE.InterleavedBufferAttribute(data, 1, 0));
    mesh.geometry.setAttribute('glow', new THREE.InterleavedBufferAttribute(data, 3, 1));
    const frame = (time) => {
      data.set(floats(80, (k) => scattered(k, time))).needsUpdate = true;
    };
    return [mesh, frame];
  },

  'a physics engine that keeps the array, and writes its bodies into it'(convert) {
    const source = inRows(new InstancedMesh(box(), lambert(), 20));
    for (let i = 0; i < 20; i++) source.setColorAt(i, hue(i));
    const mesh = convert(source);
    const { array } = mesh.instanceMatrix;
    const bodies = Array.from({ length: mesh.count }, (_, i) => {
      const body = new Object3D();
      body.position.fromArray(array, 16 * i + 12);
      return body;
    });
    const frame = () => {
      bodies.forEach((body, i) => {
        if (i % 3) body.rotateZ(i / 9);
        if (i % 2) body.translateY(0.4);
        body.updateMatrix();
        body.matrix.toArray(array, 16 * i);
      });
      mesh.instanceMatrix.needsUpdate = true;
      mesh.computeBoundingSphere();
    };
    return [mesh, frame];
  },

  'a pool of shots that starts empty, hides with zeros, and fills its gaps from the end'(convert) {
    const source = new InstancedMesh(box(), lambert(), 32);
    const mesh = convert(Object.assign(source, { count: 0, frustumCulled: false }));
    mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(96), 3);
    const frame = (time) => {
      for (let k = 0; k < 6; k++) {
        mesh.setMatrixAt(mesh.count, new Matrix4().makeTranslation(1.2 * k - 3, 1, 2 * time - 2));
        mesh.setColorAt(mesh.count++, hue(k + 6 * time));
      }
      const last = new Matrix4();
      mesh.getMatrixAt(--mesh.count, last);
      mesh.setMatrixAt(time, last);
      mesh.setMatrixAt(mesh.count - 2, new Matrix4().multiplyScalar(0));
      mesh.setMatrixAt(mesh.count, new Matrix4().makeTranslation(0, 3, 0));
      mesh.instanceMatrix.needsUpdate = mesh.instanceColor.needsUpdate = true;
    };
    return [mesh, frame];
  },

  'drei’s Instances: no capacity, then attached arrays that follow child objects'(convert) {
    const mesh = convert(new InstancedMesh(box(), lambert(), 0));
    const [matrices, colors] = [
      floats(16 * 50, (k) => +((k % 16) % 5 === 0)),
      floats(150, () => 1),
    ];
    const attached = (array, size) =>
      new InstancedBufferAttribute(array, size).setUsage(THREE.DynamicDrawUsage);
    mesh.instanceMatrix = attached(matrices, 16);
    mesh.instanceColor = attached(colors, 3);
    Object.assign(mesh, { raycast: () => null, frustumCulled: false }).position.x = -3;
    const frame = (time) => {
      mesh.clear();
      for (let i = 0; i < [8, 14, 5][time]; i++) {
        const child = new THREE.Group().translateX(1.3 * (i % 6)).translateZ(i / 3 - 2);
        mesh.add(child.translateY(1).rotateY(i + time));
      }
      mesh.updateMatrixWorld();
      const toLocal = mesh.matrixWorld.clone().invert();
      mesh.count = mesh.children.length;
      for (const each of [mesh.instanceMatrix, mesh.instanceColor])
        each.updateRanges[0] = { start: 0, count: mesh.count * each.itemSize };
      mesh.children.forEach((child, i) => {
        child.matrixWorld
          .clone()
          .premultiply(toLocal)
          .toArray(matrices, 16 * i);
        hue(i + time).toArray(colors, 3 * i);
        mesh.instanceMatrix.needsUpdate = mesh.instanceColor.needsUpdate = true;
      });
    };
    return [mesh, frame];
  },

  'an outline hull that shares the matrices of the mesh that it is a child of'(convert) {
    const mesh = convert(inRows(new InstancedMesh(box(), lambert(), 20)));
    const outline = new THREE.MeshBasicMaterial({ color: 'red', side: THREE.BackSide });
    const hull = convert(new InstancedMesh(box(1.1), outline, mesh.count));
    hull.instanceMatrix = mesh.instanceMatrix;
    const frame = (time) => {
      mesh.setMatrixAt(17 - time, new Matrix4().makeRotationY(1).setPosition(2 * time - 2, 3, 2));
      mesh.instanceMatrix.needsUpdate = true;
    };
    return [mesh.add(hull), frame];
  },
};

/** The pictures of three frames of a pattern, on an InstancedMesh and after `from()`. */
export function framesOf(name, stage) {
  return [(mesh) => mesh, (mesh) => InstanceBufferMesh.from(mesh)].map((convert) => {
    const [object, frame] = PATTERNS[name](convert, stage);
    return [0, 1, 2].map((time) => (frame(time), stage.show(object)));
  });
}
