import type { BufferGeometry, Material } from 'three';
import { InstancedObject } from './instanced-object.js';

/** Its geometry and material read as the classes that it was made with, and can be set to any other. */
export class TypedObject<
  TGeometry extends BufferGeometry,
  TMaterial extends Material | Material[],
> extends InstancedObject {}

// If the class itself had these accessors, a subclass could not narrow them with `declare material: …`.
// The ignored error is that they take the place of fields of Mesh.
export interface TypedObject<TGeometry, TMaterial> {
  // @ts-ignore
  get geometry(): TGeometry;
  // @ts-ignore
  set geometry(geometry: BufferGeometry);
  // @ts-ignore
  get material(): TMaterial;
  // @ts-ignore
  set material(material: Material | Material[]);
}
