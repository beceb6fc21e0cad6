/** The caller's own shaders and attributes work as they do on an InstancedMesh. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

test('uniforms kept in userData move every mesh that shares the material, whichever compiled last', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, instancedTwin, setup, show, compare }) => {
      setup.shadows = false;
      const geometry = new THREE.BoxGeometry(2, 2, 2);
      const buffers = [bufferOf([{ x: -3 }]), bufferOf([{ x: 0, qy: 1 }], { rotation: true })];
      const scenery = (make, plainFirst) => {
        const material = new THREE.MeshLambertMaterial();
        material.onBeforeCompile = (shader) => {
          shader.uniforms.lift = { value: 0 };
          shader.vertexShader = `uniform float lift;\n${shader.vertexShader.replace('#include <begin_vertex>', '$&\ntransformed.y += lift;')}`;
          material.userData.shader = shader;
        };
        const plain = new THREE.Mesh(geometry, material).translateX(3);
        const meshes = buffers.map((buffer) => make(buffer, geometry, material));
        const group = new THREE.Group();
        for (const each of plainFirst ? [plain, ...meshes] : [...meshes, plain])
          show(group.add(each));
        material.userData.shader.uniforms.lift.value = 2;
        return group;
      };
      return [true, false].map((plainFirst) =>
        compare(
          scenery((...look) => new InstanceBufferMesh(...look), plainFirst),
          scenery(instancedTwin, plainFirst),
        ),
      );
    },
  );
  assertAlike(results);
});

test('a material subclass may have private fields', async ({ inPage }) => {
  const result = await inPage(({ THREE, bufferOf, variedRows, compareWithInstanced }) => {
    class Private extends THREE.MeshLambertMaterial {
      #glow = 0.6;
      get emissiveIntensity() {
        return this.#glow;
      }
      set emissiveIntensity(_) {}
      customProgramCacheKey() {
        return String(this.#glow);
      }
      onBeforeRender() {
        this.emissive.setScalar(this.#glow);
      }
    }
    return compareWithInstanced(bufferOf(variedRows()), new THREE.BoxGeometry(), new Private());
  });
  assertAlike(result);
});

test('raw shaders of either version, with extensions and old-fashioned names', async ({
  inPage,
}) => {
  const results = await inPage(({ THREE, bufferOf, variedRows, compareWithInstanced }) => {
    const map = new THREE.DataTexture(Uint8Array.of(255, 90, 0, 255));
    map.needsUpdate = true;
    const place = `uniform mat4 projectionMatrix, modelViewMatrix;
      void main() { gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1); }`;
    const old = new THREE.RawShaderMaterial({
      uniforms: { texture: { value: map } },
      vertexShader: `#extension GL_EXT_no_such_thing : enable
        attribute vec3 position; attribute mat4 instanceMatrix; float inverse(float x) { return 1.0 / x; } ${place}`,
      fragmentShader: `#extension GL_OES_standard_derivatives : enable
        precision mediump float; uniform sampler2D texture;
        void main() { vec4 sample = texture2D(texture, vec2(0.5)); gl_FragColor = sample; }`,
    });
    const modern = new THREE.RawShaderMaterial({
      glslVersion: THREE.GLSL3,
      vertexShader: `#extension GL_EXT_no_such_thing : enable\nin vec3 position; in mat4 instanceMatrix; ${place}`,
      fragmentShader:
        '#extension GL_EXT_no_such_thing : enable\nprecision highp float; out vec4 paint; void main() { paint = vec4(1); }',
    });
    return [old, modern].map((material) =>
      compareWithInstanced(bufferOf(variedRows()), new THREE.BoxGeometry(), material),
    );
  });
  assertAlike(results);
});

test('an old raw shader reads an attribute named like a keyword, and a mat3', async ({
  inPage,
}) => {
  const result = await inPage(({ THREE, bufferOf, compareWithInstanced }) => {
    const geometry = new THREE.BoxGeometry();
    geometry.setAttribute('active', new THREE.InstancedBufferAttribute(Float32Array.of(3), 1));
    geometry.setAttribute(
      'turn',
      new THREE.InstancedBufferAttribute(Float32Array.of(1, 1, 0, 0, 1, 0, 0, 0, 1), 9),
    );
    const material = new THREE.RawShaderMaterial({
      vertexShader: `attribute vec3 position; attribute float active; attribute mat3 turn; uniform mat4 projectionMatrix, modelViewMatrix;
        void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(turn * position * active, 1); }`,
      fragmentShader: 'void main() { gl_FragColor = vec4(1); }',
    });
    return compareWithInstanced(bufferOf([{}]), geometry, material);
  });
  assertAlike(result);
});

test('instanced attributes on the geometry stay with their instances, through culling, sorting and from()', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, variedRows, instancedTwin, compare }) => {
      const buffer = bufferOf([{ z: 90 }, ...variedRows()]);
      const values = (Type, size, scale) =>
        Type.from({ length: 7 * size }, (_, k) => ((k * 0.37) % 1) * scale);
      const geometry = new THREE.BoxGeometry();
      geometry.setAttribute(
        'color',
        new THREE.InstancedBufferAttribute(values(Uint8Array, 3, 255), 3, true),
      );
      geometry.setAttribute(
        'tag',
        new THREE.InstancedBufferAttribute(values(Uint32Array, 1, 9), 1),
      );
      geometry.setAttribute(
        'instanceScale',
        new THREE.InterleavedBufferAttribute(
          new THREE.InstancedInterleavedBuffer(values(Float32Array, 4, 1), 4, 2),
          2,
          1,
        ),
      );
      THREE.ShaderChunk.own_declarations =
        '// attribute float tag;\nattribute vec3 unused, instanceScale;';
      const material = new THREE.MeshLambertMaterial({ vertexColors: true });
      material.onBeforeCompile = (shader) => {
        shader.vertexShader = `#include <own_declarations>
        #ifdef NEVER
        in float tag;
        #else
        in highp uint tag;
        #endif
        float lift() { return float(tag) / 4.0; }
        ${shader.vertexShader.replace('#include <begin_vertex>', '$&\ntransformed = transformed * (instanceScale + 0.5) + vec3(0, lift(), 0);')}`;
      };
      const [mesh, twin] = [
        new InstanceBufferMesh(buffer, geometry, material, { sort: 'back-to-front', margin: 3 }),
        instancedTwin(buffer, geometry, material),
      ];
      const moved = InstanceBufferMesh.from(twin, { margin: 3 });
      const pictures = [mesh, moved, moved.toInstancedMesh(), mesh.toInstancedMesh()].map((each) =>
        compare(each, twin),
      );
      geometry.attributes.color.setXYZ(3, 1, 0, 1).needsUpdate = true;
      return [...pictures, compare(mesh, twin)];
    },
  );
  assertAlike(results);
});

test('a buffer’s integer attribute, and one named instanceScale, reach the shader exactly', async ({
  inPage,
}) => {
  const pixel = await inPage(({ gl, THREE, InstanceBufferMesh, SIDE, bufferOf, show, picture }) => {
    const attributes = { instanceScale: 1, feature: { size: 1, type: 'uint32' } };
    const buffer = bufferOf([{ sx: 2, sz: 2, instanceScale: 0.2, feature: 0xffffff66 }], {
      attributes,
    });
    const material = new THREE.ShaderMaterial({
      vertexShader: `attribute float instanceScale; attribute uint feature; varying vec3 paint;
        void main() {
          paint = vec3(instanceScale, vec2(feature & 255u, feature >> 24) / 255.0);
          gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1);
        }`,
      fragmentShader: 'varying vec3 paint; void main() { gl_FragColor = vec4(paint, 1); }',
    });
    show(new InstanceBufferMesh(buffer, new THREE.BoxGeometry(), material));
    return [...picture(gl, SIDE / 2, SIDE / 2, 1, 1)];
  });
  assert.equal(pixel, [51, 102, 255, 255]);
});

test('a hook that keeps its shader still sets the uniforms of what is drawn, after from() has run it', async ({
  inPage,
}) => {
  const moved = await inPage(({ THREE, InstanceBufferModel, show, differences }) => {
    const material = new THREE.MeshLambertMaterial();
    material.onBeforeCompile = (shader) => {
      shader.uniforms.lift = { value: 0 };
      shader.vertexShader = `uniform float lift;\n${shader.vertexShader}`.replace(
        '#include <begin_vertex>',
        '$&\ntransformed.y += lift;',
      );
      material.userData.shader = shader;
    };
    const source = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), material);
    show(source);
    const model = InstanceBufferModel.from(new THREE.Group().add(source.clone(), source.clone()));
    return [source, model].map((object) => {
      const before = show(object);
      material.userData.shader.uniforms.lift.value += 1;
      return differences(show(object), before);
    });
  });
  assert.ok(
    moved.every((pixels) => pixels > 20),
    `${moved}`,
  );
});

test.run();
