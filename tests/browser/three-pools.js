/** Runs in the page: three-stage.js, and what the tests of pooled geometry add to it. */
import * as THREE from 'three';
import { InstanceBufferModel, bufferOf, lambert, makeDistinctParts } from './three-stage.js';

export * from './three-stage.js';

/**
 * Meshes with a geometry each, and a model that has each as a kind. An edit to `parts` is an edit to both.
 * @param {(geometry: THREE.BufferGeometry, k: number) => THREE.BufferGeometry} [convert]
 */
export function makePooled(count = 9, convert = (geometry) => geometry) {
  const parts = makeDistinctParts(count, [lambert('orange'), lambert('teal')]);
  parts.children.forEach((part, k) => {
    part.geometry = convert(part.geometry, k);
    // three.js would go on culling an edited geometry by its old sphere.
    part.frustumCulled = false;
  });
  const buffer = bufferOf(parts.children.map((_, kind) => ({ kind })));
  return { parts, model: new InstanceBufferModel(buffer, [...parts.children]) };
}

/** Adds a kind with one instance to what `makePooled` gave. */
export function addKind({ parts, model }, geometry, x, y, z) {
  const kind = model.instances.count;
  const part = new THREE.Mesh(geometry, parts.children[0].material);
  part.position.set(x, y, z);
  parts.add(part);
  model.setModel(kind, part).instances.addInstances([{ kind }]);
  return part;
}

/** Unlit, since two faces draw each edge, and rounding decides whose shade it gets. */
export function showAsWireframe(material, wireframe = true) {
  material.setValues({ wireframe, color: 'black', emissive: 'yellow' });
  material.needsUpdate = true;
}

/** A small cone that comes after so many vertices that no triangle uses, which cost nothing to draw. */
export function coneAfter(unusedVertices) {
  const geometry = new THREE.ConeGeometry(0.7, 1.5, 5);
  for (const [name, { array, itemSize }] of Object.entries(geometry.attributes)) {
    const padded = new Float32Array(unusedVertices * itemSize + array.length);
    padded.set(array, unusedVertices * itemSize);
    geometry.setAttribute(name, new THREE.BufferAttribute(padded, itemSize));
  }
  return geometry.setIndex(Array.from(geometry.index.array, (each) => each + unusedVertices));
}

/** As glTF's KHR_mesh_quantization stores it: small integers, padded to four bytes. */
export function quantized(geometry) {
  for (const [name, Type] of Object.entries({ position: Int16Array, normal: Int8Array })) {
    const source = geometry.attributes[name];
    const data = new THREE.InterleavedBuffer(new Type(4 * source.count), 4);
    const packed = new THREE.InterleavedBufferAttribute(data, 3, 0, true);
    const unit = name === 'position' ? 0.4 : 1;
    for (let i = 0; i < source.count; i++)
      packed.setXYZ(i, unit * source.getX(i), unit * source.getY(i), unit * source.getZ(i));
    geometry.setAttribute(name, packed);
  }
  return geometry;
}

/** Runs `action` in a browser that seems to have no WEBGL_multi_draw. */
export async function withoutMultiDraw(action) {
  const { prototype } = WebGL2RenderingContext;
  const { getExtension, getSupportedExtensions } = prototype;
  const isShown = (name) => name !== 'WEBGL_multi_draw';
  prototype.getExtension = function (name) {
    return isShown(name) ? getExtension.call(this, name) : null;
  };
  prototype.getSupportedExtensions = function () {
    return getSupportedExtensions.call(this).filter(isShown);
  };
  try {
    return await action();
  } finally {
    Object.assign(prototype, { getExtension, getSupportedExtensions });
  }
}

/** Has `listener` told of each call to a method, with its result and its arguments. */
function listenTo(object, name, listener) {
  const real = object[name].bind(object);
  object[name] = (...values) => {
    const result = real(...values);
    listener(result, ...values);
    return result;
  };
}

/**
 * Counts the bytes of the vertex and index buffers that a renderer makes from now on and has not
 * deleted, and the bytes that it writes into them.
 */
export function watchGeometryBytes(renderer) {
  const sizes = new Map();
  let written = 0;
  const device = renderer.backend?.device;
  if (device) {
    listenTo(device, 'createBuffer', (buffer, { size, usage }) => {
      if (!(usage & (GPUBufferUsage.VERTEX | GPUBufferUsage.INDEX))) return;
      sizes.set(buffer, size);
      listenTo(buffer, 'destroy', () => sizes.delete(buffer));
    });
    listenTo(device.queue, 'writeBuffer', (_, buffer, _at, array, first = 0, length) => {
      if (sizes.has(buffer)) written += (length ?? array.length - first) * array.BYTES_PER_ELEMENT;
    });
  } else {
    const gl = renderer.getContext();
    const bindings = {
      [gl.ARRAY_BUFFER]: gl.ARRAY_BUFFER_BINDING,
      [gl.ELEMENT_ARRAY_BUFFER]: gl.ELEMENT_ARRAY_BUFFER_BINDING,
    };
    listenTo(gl, 'bufferData', (_, target, data) => {
      if (!(target in bindings)) return;
      sizes.set(gl.getParameter(bindings[target]), data.byteLength ?? data);
      written += data.byteLength ?? 0;
    });
    listenTo(gl, 'bufferSubData', (_, target, _at, array, _first, length) => {
      if (target in bindings) written += (length || array.length) * array.BYTES_PER_ELEMENT;
    });
    listenTo(gl, 'deleteBuffer', (_, buffer) => sizes.delete(buffer));
  }
  return {
    held: () => [...sizes.values()].reduce((sum, size) => sum + size, 0),
    written: () => written,
  };
}
