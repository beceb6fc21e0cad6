/** Compiles against the declarations of every release. Add to it, and never change what is here. */
import * as lib from 'instancing-wasm';
import { InstanceBuffer } from 'instancing-wasm';
import { CellGridMesh, InstanceBufferMesh, InstanceBufferModel } from 'instancing-wasm/three';
import * as THREE from 'three';

declare const gl: WebGL2RenderingContext;
declare const [name, flag, k]: [string, boolean, number];

const grass = new InstanceBuffer({ attributes: { phase: 1, wind0: 2, wind1: 2 } });
const units = new InstanceBuffer({ attributes: { phase: 1, team: { size: 1, type: 'uint32' } } });

// Names that the compiler cannot read.
grass.setAttribute(0, name, 1);
grass.setColumn(name, grass.getColumn(name));
grass.setAttribute(0, `wind${k}`, 1, 2);
grass.setAttribute(0, name as string & { brand: true }, 1);
grass.setAttribute(0, JSON.parse(name), 1);
grass.addColumns({ [name]: [1] });
grass.addColumns(Object.fromEntries([[name, new Float32Array(1)]]));
grass.addColumns({ x: [1], ...(flag && { phase: [1] }) });
for (const field of grass.drawInfo().attributes) grass.getColumn(field.name);
['phase'].map((each) => grass.getColumn(each));
grass.getInstance(0)[name] = grass.getInstance(0).phase.toFixed();
grass.addInstances([{ x: 1, species: 'a key of the row’s own' }]);
new InstanceBuffer({ attributes: {} }).getColumn(name);

function setAny<TName extends string>(each: TName, columns: Record<TName, number[]>) {
  grass.setAttribute(0, each, 1);
  grass.setColumn(each, grass.getColumn(each));
  grass.addColumns(columns);
}

// A name out of several, of which this buffer has only some.
enum Field {
  Phase = 'phase',
  Team = 'team',
}
grass.setAttribute(0, Field.Phase, 1);
const setField = (field: Field) => grass.setAttribute(0, field, 1);

// Attributes that the compiler cannot read, or that are not always there.
declare const attributes: Record<string, number>;
new InstanceBuffer({ attributes }).setAttribute(0, 'any', 1);
new InstanceBuffer({ attributes: { [name]: 1, phase: 1 } }).setAttribute(0, 'any', 1);
new InstanceBuffer({ attributes: flag ? { phase: 1 } : {} }).setAttribute(0, 'phase', 1);
new InstanceBuffer({ attributes: flag ? { phase: 1 } : undefined }).setAttribute(0, 'phase', 1);
new InstanceBuffer(flag ? { attributes: { a: 1 } } : { attributes: { b: 1 } }).getColumn('b');
const [first, second] = [{ a: 1 }, { b: 1 }];
new InstanceBuffer({ attributes: flag ? first : second }).getColumn('b');
declare const options: ConstructorParameters<typeof InstanceBuffer>[0];
new InstanceBuffer(options).setAttribute(0, 'any', 1);
InstanceBuffer.deserialize(grass.serialize()).setAttribute(0, 'phase', 1);
InstanceBuffer.fromBytes(grass.toBytes(), options).setAttribute(0, 'phase', 1);

function withAny<TAttributes extends Record<string, number>>(each: TAttributes) {
  new InstanceBuffer({ attributes: each }).setAttribute(0, 'any', 1);
}

// Any buffer goes where any other does.
const paint = (buffer: InstanceBuffer) => buffer.setAttribute(0, 'any', 1);
const all: InstanceBuffer[] = [grass, units];
[grass, units].forEach(paint);
for (const each of [grass, units]) each.setColumn('phase', each.getColumn('phase'));
let current = grass;
current = units;
current = InstanceBuffer.deserialize(grass.serialize());
let empty = new InstanceBuffer();
empty = grass;
empty.setAttribute(0, 'phase', 1);
new Map([['grass', grass]]).set('units', units);
new lib.GpuBuffer(gl, grass);
new lib.DrawList(grass, lib.Mesh.cube().bounds).level(0).getColumn('phase');
const read: (name: string) => ArrayLike<number> = grass.getColumn.bind(grass);
const call: Parameters<typeof grass.setAttribute> = [0, name, 1];
grass.setAttribute(...call);

class Herd extends InstanceBuffer {
  constructor() {
    super({ attributes: { hunger: 1 } });
    this.setAttribute(0, 'hunger', 1);
  }
  override setAttribute(index: number, field: string, ...values: number[]) {
    super.setAttribute(index, field, ...values);
  }
  override addColumns(columns: Record<string, ArrayLike<number>>) {
    return super.addColumns(columns);
  }
}

// A mesh takes another class of geometry or material than it was made with.
const mesh = new InstanceBufferMesh(grass, new THREE.BoxGeometry(), new THREE.MeshBasicMaterial());
mesh.geometry = new THREE.SphereGeometry();
mesh.material = new THREE.MeshStandardMaterial();
mesh.material = [new THREE.MeshNormalMaterial()];
mesh.instances.setAttribute(0, 'phase', 1);
const meshes: InstanceBufferMesh[] = [mesh, InstanceBufferMesh.from(mesh.toInstancedMesh())];
const plain: THREE.Mesh[] = [
  mesh,
  new InstanceBufferModel(units, [mesh, null]),
  new CellGridMesh(new lib.CellGrid(), { getMeshesAndMaterial: () => [] }),
];

class Forest extends InstanceBufferMesh {
  declare material: THREE.MeshLambertMaterial;
  constructor() {
    super(grass, new THREE.ConeGeometry(), new THREE.MeshLambertMaterial());
  }
}

// A mesh goes where one of another geometry and material does.
const ball = new InstanceBufferMesh(units, new THREE.SphereGeometry(), [
  new THREE.MeshPhongMaterial(),
]);
let shown = mesh;
shown = ball;
[mesh].push(ball);
new Map([['box', mesh]]).set('ball', ball);
