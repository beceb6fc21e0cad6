/** Calls across the whole API. Those that are marked as errors must not compile. */
import * as lib from 'instancing-wasm';
import { CellGridMesh, InstanceBufferMesh, InstanceBufferModel } from 'instancing-wasm/three';
import * as forWebgpu from 'instancing-wasm/three/webgpu';
import * as THREE from 'three';
declare const gl: WebGL2RenderingContext;
using buffer = new lib.InstanceBuffer({ capacity: 4, rotation: true, attributes: { wind: 2 } });
buffer.addInstances([{ x: 1, wind: [1, 2] }]);
const x: number = buffer.getInstance(0).x + buffer.edit(0, 1)[0] + lib.memoryUsage().usedBytes;
gl.bufferSubData(gl.ARRAY_BUFFER, x, buffer.pack());
const [cube, renderer, material] = [lib.Mesh.cube(), new lib.Renderer(gl), new lib.Material()];
const list = new lib.DrawList(buffer, cube.bounds, { lod: [5], sort: 'back-to-front' });
list.update(new Float32Array(16));
renderer.drawMeshInstanced(cube, list.level(0), material);
const indices = new lib.DrawList(buffer, cube.bounds, { output: 'indices', sort: 'any', lod: [5] });
indices.lod = new Float32Array([indices.lod[0] * 2]);
indices.update(lib.fromZeroToOne(new Float32Array(16), { reversed: true }), [0, 0, 0]);
const texture = new lib.GpuTexture(gl, indices.instances);
gl.bindTexture(gl.TEXTURE_2D, texture.texture);
const first: number = indices.level(1).indices()[0] + texture.glsl.length + texture.upload();
// @ts-expect-error
indices.output = 'records';
const tagged = new lib.InstanceBuffer({ attributes: { tag: { size: 1, type: 'uint32' } } });
tagged.addColumns({ x: [1], tag: new Uint32Array(1) }, { origin: new THREE.Vector3() });
tagged.setMatrix(tagged.queryBox(new THREE.Box3())[0], new THREE.Matrix4());
tagged.getMatrix(0, new THREE.Matrix4()).invert();
tagged.setAttribute(0, 'tag', ...[tagged.getMatrix(0)[12]]);
tagged.raycastAll(new THREE.Vector3(), [0, 0, 1], cube.bounds)[0].distance.toFixed();
lib.InstanceBuffer.deserialize(tagged.serialize()).queryFrustum(new THREE.Matrix4(), {
  polygon: [],
});
[new lib.CellGrid().serialize()].map((each) => lib.CellGrid.deserialize(each))[0].clear();
lib.CellGrid.deserialize(new Uint8Array(), { maxBytes: 1e6 }).clear();
const array = new lib.DynamicFloatArray(4);
array.freeElement(array.allocElement());
new lib.GpuBuffer(gl, array).upload();
new lib.InstancedRenderContext({
  getMeshesAndMaterial: (cell) => (cell > 1 ? [[cube, material]] : []),
  getTransform(position, cell, matrix) {
    matrix[13] = position[1] + cell;
  },
}).renderInstanced(new lib.CellGrid(), renderer);
const mesh = new InstanceBufferMesh(buffer, new THREE.BoxGeometry(), new THREE.MeshBasicMaterial());
const cells = new CellGridMesh(new lib.CellGrid(), {
  getMeshesAndMaterial: () => [[mesh.geometry, mesh.material]],
});
cells.invalidate(cells.boundingBox!);
const model = new InstanceBufferModel(buffer, [mesh], { occluders: new lib.Occluders() });
model.time = forWebgpu.InstanceBufferMesh.from(mesh.toInstancedMesh()).instances.count;
new THREE.Scene().add(mesh, cells, model);
mesh.update(new THREE.PerspectiveCamera(), [new THREE.DirectionalLight()]);
// @ts-expect-error
buffer.setTransform('0', 1, 2, 3);
// @ts-expect-error
new lib.DrawList(buffer, cube.bounds, { sort: 'sideways' });
// @ts-expect-error
buffer.raycast([0, 0, 0], [1, 0, 0], cube.bounds).index;
// @ts-expect-error
material.lit = false;
// @ts-expect-error
array.allocElement().offset = 0;
