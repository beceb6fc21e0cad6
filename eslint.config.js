import js from '@eslint/js';
import globals from 'globals';

/** Each folder imports only from those before it. The main entry must load in a browser as it stands. */
const MAIN_ENTRY = [
  'base',
  'shading',
  'core',
  'instances',
  'scatter',
  'crowd',
  'lists',
  'grid',
  'gl',
];
/** The same for web/three. Folders that share a place do not import each other. */
const ADAPTER = [
  'internals',
  'shading',
  'culling',
  'drawing',
  'animation',
  'compat',
  'models',
  'picking',
  'objects',
  'cells',
  'webgl|webgpu',
  'levels',
];

function importRules() {
  const forbid = (files, ...patterns) => ({
    files,
    rules: {
      'no-restricted-imports': ['error', { patterns: patterns.map((regex) => ({ regex })) }],
    },
  });
  const inOrder = (root, order, outside) =>
    order.flatMap((place, k) =>
      place.split('|').map((folder) => {
        const later = order.slice(k).join('|');
        return forbid([`${root}/${folder}/**`], outside, `/(?!${folder}/)(${later})/`);
      }),
    );
  const notInBrowser = '^[^.]|/three[./]';
  // An adapter reaches the core only through index.js and for-adapters.js.
  const insideCore = '/(core|crowd|gl|grid|instances|lists|scatter)/';
  return [
    forbid(['web/index.js', 'web/for-adapters.js'], notInBrowser),
    ...inOrder('web', MAIN_ENTRY, notInBrowser),
    ...inOrder('web/three', ADAPTER, insideCore),
    {
      files: ['web/three/**'],
      ignores: ['web/three/internals/**'],
      rules: { 'no-underscore-dangle': ['error', { allowFunctionParams: true }] },
    },
  ];
}

export default [
  { ignores: ['web/generated', 'web/types', 'demo/build', 'tests/build'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-var': 'error',
      'prefer-const': 'error',
      'no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
    },
  },
  { files: ['tests/**', 'tools/**'], languageOptions: { globals: globals.node } },
  ...importRules(),
];
