/** What the types know of a program’s own buffers, meshes and hits, and the types that it can name. */
import { CellGrid, InstanceBuffer } from 'instancing-wasm';
import * as webgl from 'instancing-wasm/three';
import * as webgpu from 'instancing-wasm/three/webgpu';
import * as THREE from 'three';
import * as NODES from 'three/webgpu';

// A buffer knows the names of its attributes.
const units = new InstanceBuffer({ attributes: { health: 1, team: { size: 1, type: 'uint32' } } });
units.setAttribute(0, 'health', 1);
units.setColumn('team', units.getColumn('kind'));
units.addColumns({ x: [1], color: [1, 0, 0], layers: [1], health: [1] });
// @ts-expect-error
units.setAttribute(0, 'helth', 1);
// @ts-expect-error A column, but not an attribute.
units.setAttribute(0, 'color', 1);
// @ts-expect-error
units.setColumn('colour', []);
// @ts-expect-error
units.getColumn('teams');
// @ts-expect-error
units.addColumns({ x: [1], helth: [1] });
// @ts-expect-error
InstanceBuffer.fromBytes(units.toBytes(), { attributes: { health: 1 } }).getColumn('helth');
// @ts-expect-error
new InstanceBuffer({ attributes: { team: { size: 1, typ: 'uint32' } } });

const loaded: InstanceBuffer<'health' | 'team'> = InstanceBuffer.deserialize(units.serialize());
// @ts-expect-error
loaded.getColumn('helth');

function clear<TAttribute extends string>(buffer: InstanceBuffer<TAttribute>, name: TAttribute) {
  buffer.setAttribute(0, name, 0);
  buffer.setColumn(name, buffer.getColumn('layers'));
}
clear(units, 'health');

// A mesh knows its geometry and material, and goes where an InstancedMesh does.
const old = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshStandardMaterial(), 1);
for (const mesh of [
  webgl.InstanceBufferMesh.from(old),
  webgpu.InstanceBufferMesh.from(old).clone(),
  new webgl.InstanceBufferMesh(units, old.geometry, old.material),
  new webgpu.InstanceBufferMesh(units, old.geometry, old.material),
]) {
  mesh.material.color.setScalar(mesh.geometry.parameters.width);
  mesh.setColorAt(0, new THREE.Vector4()).count = 1;
  mesh.instanceColor = old.instanceColor;
  const same: typeof old = mesh;
  // @ts-expect-error
  mesh.material.shininess;
  // @ts-expect-error
  mesh.geometry.parameters.radius;
  // @ts-expect-error
  mesh.material = old.geometry;
}
new webgpu.InstanceBufferMesh(units, old.geometry, new NODES.MeshBasicNodeMaterial()).material
  .positionNode;

// A hit may have a part or a cell, whichever entry of three.js made the Raycaster.
for (const hit of [
  new THREE.Raycaster().intersectObject(old)[0],
  new NODES.Raycaster().intersectObject(old)[0],
]) {
  const [name, cell]: [string?, webgl.CellHit?] = [hit.part?.name, hit.cell];
  if (cell) new CellGrid().set(cell.x + cell.normal[0], cell.y, cell.z, cell.cell);
  // @ts-expect-error Other objects' hits have none.
  hit.part.name;
  // @ts-expect-error
  hit.cell?.w;
}

// Both entries export the same types.
type Both<A, B> = [A, B] extends [B, A] ? A : never;
const far: Both<webgl.MeshLevel, webgpu.MeshLevel> = { distance: 9, geometry: old.geometry };
const perInstance: Both<webgl.PerInstance, webgpu.PerInstance> = { roughness: 'health' };
const forMesh: Both<webgl.MeshOptions, webgpu.MeshOptions> = { lod: [far], perInstance };
const forModel: Both<webgl.ModelOptions, webgpu.ModelOptions> = { lod: [9], fps: 24 };
const forScene: Both<webgl.SceneOptions, webgpu.SceneOptions> = { attributes: { health: 1 } };
const forGrid: Both<webgl.GridOptions, webgpu.GridOptions> = { getMeshesAndMaterial: () => [] };
const pine: Both<webgl.DetailedModel, webgpu.DetailedModel> = { levels: [old], shadow: null };
const models: Both<webgl.Model, webgpu.Model>[] = [pine, new THREE.Group()];
const cell: Both<webgl.CellHit, webgpu.CellHit> = { x: 0, y: 0, z: 0, cell: 1, normal: [0, 1, 0] };
webgl.InstanceBufferMesh.from(old, forMesh);
new webgl.InstanceBufferModel(units, models, forModel).setModel(0, pine);
webgl.InstanceBufferModel.from(old, forScene).sourceAt(0)?.object.name;
new webgl.CellGridMesh(new CellGrid(), forGrid);
// @ts-expect-error A mesh's levels have geometries.
const numbers: webgl.MeshOptions = { lod: [9] };
// @ts-expect-error
const unknown: webgl.PerInstance = { opacity: 'health' };
// @ts-expect-error
const noLevels: webgl.Model = { clips: [] };

// Playback's attributes keep the others' names known.
const soldiers = new InstanceBuffer({ attributes: { ...webgl.animationAttributes, health: 1 } });
soldiers.setAttribute(0, 'animation', 0, 0, 1);
// @ts-expect-error
soldiers.setAttribute(0, 'helth', 1);
const order: Both<webgl.PlayOptions, webgpu.PlayOptions> = { fade: 0.2, then: 'Idle' };
const army = new webgl.InstanceBufferModel(soldiers, { levels: [old], optional: ['sword'] });
const state: Both<webgl.PlaybackState, webgpu.PlaybackState> = army
  .play([0], 1, order)
  .playbackAt(0);
army.getNodeMatrixAt(0, state.name, new THREE.Matrix4()).invert();

// Readonly arrays are accepted wherever arrays are only read.
const frozen = {
  levels: [old, null],
  clips: [],
  tint: ['bark'],
  optional: ['axe'],
  errors: [0, 1],
} as const;
new webgl.InstanceBufferModel(units, [frozen, null] as const, { lod: [[9], [12]] as const }).update(
  new THREE.PerspectiveCamera(),
  [new THREE.DirectionalLight()] as const,
);
new webgl.InstanceBufferMesh(units, old.geometry, old.material, { lod: [far] as const });
units.addInstances([{ x: 1 }] as const);
units.removeMany([0] as const);

// The plain types stand for any buffer and any mesh.
const buffers: InstanceBuffer[] = [units, soldiers];
const meshes: webgl.InstanceBufferMesh[] = [webgl.InstanceBufferMesh.from(old)];
