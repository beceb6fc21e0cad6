import { ShaderLib } from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Material } from '../web/index.js';
import { addInstancing } from '../web/three/webgl/shader.js';
import { makeWorld } from './support/everything.js';

test('no shader has a flat varying, which ANGLE emulates at great cost', () => {
  const { gl, renderer, mesh, buffer, indexList, group, gpuTexture } = makeWorld(100);
  const sources = [gpuTexture.glsl];
  gl.shaderSource = (_, source) => sources.push(source);
  for (const source of [buffer, indexList, group])
    renderer.drawMeshInstanced(mesh, source, new Material());
  const { stride, attributes } = buffer.drawInfo();
  const variant = { records: { stride, attributes }, overridden: [], perInstance: {} };
  const shader = { ...ShaderLib.physical, transmission: true, normalMapObjectSpace: true };
  addInstancing(
    shader,
    { ...variant, indexing: 'ranges', tinted: 'some' },
    { device: { largestSide: 4096 }, multiDraw: true, cullsInShader: true, custom: true },
  );
  assert.match(shader.fragmentShader, 'in highp float ibWinding');
  sources.push(shader.vertexShader, shader.fragmentShader);
  assert.is(sources.filter(Boolean).length, 9);
  for (const source of sources) assert.not.match(source, /\bflat\s+(in|out)\b/);
});

test.run();
