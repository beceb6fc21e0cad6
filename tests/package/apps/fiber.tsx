/** Compiled by types.test.js, and run by ecosystem.test.js. */
import { Canvas, extend, useThree, type ThreeElement } from '@react-three/fiber';
import { CellGrid, InstanceBuffer, memoryUsage } from 'instancing-wasm';
import { CellGridMesh, InstanceBufferMesh, InstanceBufferModel } from 'instancing-wasm/three';
import type { GridOptions } from 'instancing-wasm/three';
import { useEffect, useRef, useState } from 'react';
import { BoxGeometry, Mesh, MeshBasicMaterial } from 'three';

extend({ CellGridMesh, InstanceBufferMesh, InstanceBufferModel });

declare module '@react-three/fiber' {
  interface ThreeElements {
    cellGridMesh: ThreeElement<typeof CellGridMesh>;
    instanceBufferMesh: ThreeElement<typeof InstanceBufferMesh>;
    instanceBufferModel: ThreeElement<typeof InstanceBufferModel>;
  }
}

const cubes = new InstanceBuffer();
cubes.addInstances([{ x: -2 }, { x: 2 }]);
const crate = new Mesh(new BoxGeometry(), new MeshBasicMaterial({ color: 'lime' }));
crate.name = 'crate';
const grid = new CellGrid({ origin: [1.5, -2.5, -0.5] });
grid.set(0, 0, 0, 7);
const gridOptions: GridOptions = { getMeshesAndMaterial: () => [[crate.geometry, crate.material]] };
const idle = memoryUsage().usedBytes;

function Objects() {
  const [clicked, setClicked] = useState<unknown[]>([]);
  const [props, setProps] = useState<{ maxDistance?: number; count?: number } | null>({});
  const mesh = useRef<InstanceBufferMesh<BoxGeometry>>(null);
  const gl = useThree((state) => state.gl.getContext());
  useEffect(() => {
    function colorAt(x: number, y: number) {
      const pixel = new Uint8Array(4);
      gl.readPixels(x, gl.drawingBufferHeight - y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return pixel.slice(0, 3).join();
    }
    const isFreed = () => memoryUsage().usedBytes === idle;
    const width = mesh.current?.geometry.parameters.width;
    Object.assign(window, { app: { clicked, width, setProps, colorAt, isFreed } });
  }, [clicked, gl]);

  const note = (what: unknown) => setClicked((earlier) => [...earlier, what]);
  return (
    props && (
      <>
        <instanceBufferMesh
          ref={mesh}
          args={[cubes]}
          onClick={(event) => note(event.instanceId)}
          {...props}
        >
          <boxGeometry />
          {clicked.length ? (
            <meshLambertMaterial emissive="blue" />
          ) : (
            <meshBasicMaterial color="red" />
          )}
        </instanceBufferMesh>
        <instanceBufferModel
          args={[cubes, crate]}
          position={[0, 2, 0]}
          sort="any"
          onClick={(event) => note(event.part?.name)}
        />
        <cellGridMesh args={[grid, gridOptions]} onClick={(event) => note(event.cell?.cell)} />
      </>
    )
  );
}

export default function App() {
  return (
    <Canvas flat gl={{ preserveDrawingBuffer: true }} style={{ width: 200, height: 200 }}>
      <Objects />
    </Canvas>
  );
}

export const mistakes = () => [
  // @ts-expect-error
  <instanceBufferMesh args={[grid]} />,
  // @ts-expect-error
  <instanceBufferMesh args={[cubes]} sort="sideways" />,
  // @ts-expect-error
  <instanceBufferModel args={[cubes, crate]} maxDistanse={9} />,
];
