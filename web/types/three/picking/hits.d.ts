/** What our objects add to a Raycaster's hits. JSDoc cannot add to another package's interface. */
import type { Object3D } from 'three';

export interface CellHit {
  x: number;
  y: number;
  z: number;
  /** The cell's value. */
  cell: number;
  /** The side of the cell that the triangle faces most, in the grid's axes. */
  normal: number[];
}

declare module 'three' {
  interface Intersection {
    /** On an InstanceBufferModel: the node of the model that was hit. */
    part?: Object3D;
    /** On a CellGridMesh: the cell that was hit. */
    cell?: CellHit;
  }
}
