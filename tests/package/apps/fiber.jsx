import { Canvas, extend, useThree } from '@react-three/fiber';
import { InstanceBuffer, memoryUsage } from 'instancing-wasm';
import { InstanceBufferMesh } from 'instancing-wasm/three';
import { picture } from 'pixels';
import { StrictMode, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

extend({ InstanceBufferMesh });

const cubes = new InstanceBuffer();
cubes.addInstances([{ x: -2 }, { x: 2 }]);
const idle = memoryUsage().usedBytes;

function Cubes() {
  const [clicked, setClicked] = useState(-1);
  const [props, setProps] = useState({});
  const gl = useThree((state) => state.gl.getContext());
  useEffect(() => {
    window.app = {
      clicked,
      setProps,
      colorAt: (x, y) => picture(gl, x, y, 1, 1).slice(0, 3).join(),
      isFreed: () => memoryUsage().usedBytes === idle,
    };
  }, [clicked, gl]);

  return (
    props && (
      <instanceBufferMesh
        args={[cubes]}
        onClick={(event) => setClicked(event.instanceId)}
        {...props}
      >
        <boxGeometry />
        {clicked < 0 ? <meshBasicMaterial color="red" /> : <meshLambertMaterial emissive="blue" />}
      </instanceBufferMesh>
    )
  );
}

createRoot(document.body.appendChild(document.createElement('div'))).render(
  <StrictMode>
    <Canvas flat gl={{ preserveDrawingBuffer: true }} style={{ width: 200, height: 200 }}>
      <Cubes />
    </Canvas>
  </StrictMode>,
);
