import js from '@eslint/js';
import globals from 'globals';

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
  {
    // The main entry must load in a browser as it stands.
    files: ['web/**'],
    ignores: ['web/three*.js', 'web/three/**'],
    rules: {
      'no-restricted-imports': ['error', { patterns: [{ regex: '^[^.]|/three[./]' }] }],
    },
  },
  {
    // Adapters are ordinary users, but for one module.
    files: ['web/three*.js', 'web/three/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '/(core|generated|gl|grid|instances)/' }] },
      ],
    },
  },
];
