import type { BufferGeometry, Material } from 'three';
import { InstancedObject } from './instanced-object.js';

/** It has no members, so all its instantiations are assignable to each other. */
interface Carrier<_T> {}

/**
 * `T` itself, in a form that the compiler passes over when it compares two meshes. So one variable can
 * hold either, as released programs expect. The union puts off the inference until `T` is known.
 */
type Uncompared<T, TBase> =
  Carrier<T> | (T & Carrier<T>) extends Carrier<infer U extends TBase> ? U : never;

/** Its geometry and material read as the classes that it was made with, and can be set to any other. */
export class TypedObject<
  TGeometry extends BufferGeometry,
  TMaterial extends Material | Material[],
> extends InstancedObject {}

// If the class itself had these accessors, a subclass could not narrow them with `declare material: …`.
// The ignored error is that they take the place of fields of Mesh.
export interface TypedObject<TGeometry, TMaterial> {
  // @ts-ignore
  get geometry(): Uncompared<TGeometry, BufferGeometry>;
  // @ts-ignore
  set geometry(geometry: BufferGeometry);
  // @ts-ignore
  get material(): Uncompared<TMaterial, Material | Material[]>;
  // @ts-ignore
  set material(material: Material | Material[]);
}

// Without this, a declaration file exports all that it declares.
export {};
