import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Material } from '../web/index.js';
import { makeWorld } from './support/everything.js';

test('no shader has a flat varying, which ANGLE emulates at great cost', () => {
  const { gl, renderer, mesh, buffer, indexList, group, gpuTexture, threeMesh } = makeWorld(100);
  const sources = [gpuTexture.glsl];
  gl.shaderSource = (_, source) => sources.push(source);
  for (const source of [buffer, indexList, group])
    renderer.drawMeshInstanced(mesh, source, new Material());
  const shader = { vertexShader: '', fragmentShader: '', uniforms: {} };
  // As a renderer walks it.
  assert.ok(threeMesh.layers.test(threeMesh.layers) && !threeMesh.isMesh);
  threeMesh.children[0].material.onBeforeCompile(shader, { properties: { get: () => ({}) } });
  sources.push(shader.vertexShader, shader.fragmentShader);
  assert.is(sources.filter(Boolean).length, 9);
  for (const source of sources) assert.not.match(source, /\bflat\s+(in|out)\b/);
});

test.run();
