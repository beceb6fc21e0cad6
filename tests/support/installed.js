/** Installs the package in a project outside the checkout, as a user would. */
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ROOT } from './browser.js';

export function makeProject() {
  const folder = mkdtempSync(join(tmpdir(), 'instancing-wasm-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const project = {
    folder,
    write(path, text) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    },
    run(program, ...args) {
      try {
        return execFileSync(program, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
      } catch (error) {
        throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
      }
    },
    install: (what) => project.run('npm', 'install', '--offline', '--no-audit', '--no-fund', what),
    /** Lends it one of the checkout's packages. */
    link(name) {
      mkdirSync(dirname(join(folder, 'node_modules', name)), { recursive: true });
      symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name));
    },
  };
  // Our one dependency comes from the checkout, so that installing needs no network.
  const dependency = project
    .run('npm', 'pack', '--silent', '--ignore-scripts', `${ROOT}node_modules/meshoptimizer`)
    .trim();
  const overrides = { meshoptimizer: `file:${join(folder, dependency)}` };
  project.write('package.json', JSON.stringify({ private: true, type: 'module', overrides }));
  return project;
}

export function projectWithPackage() {
  const project = makeProject();
  project.install(`./${project.run('npm', 'pack', '--silent', ROOT).trim()}`);
  return project;
}

/** Installs what is committed of the package, from a repository of its own. */
export function projectWithGitPackage() {
  const [repository, project] = [makeProject(), makeProject()];
  for (const path of ['package.json', '.gitignore', 'Makefile', 'web', 'src'])
    cpSync(`${ROOT}${path}`, `${repository.folder}/${path}`, { recursive: true });
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  repository.run('git', 'init', '--quiet');
  repository.run('git', 'add', '.');
  repository.run('git', ...author, 'commit', '--no-gpg-sign', '-m', 'test');
  project.install(`git+file://${repository.folder}`);
  return project;
}

/** For a page that is served from a project's folder. */
export const IMPORT_MAP = {
  'instancing-wasm': '/node_modules/instancing-wasm/web/index.js',
  'instancing-wasm/three': '/node_modules/instancing-wasm/web/three.js',
  'instancing-wasm/three/levels': '/node_modules/instancing-wasm/web/three-levels.js',
  'instancing-wasm/three/webgpu': '/node_modules/instancing-wasm/web/three-webgpu.js',
  'instancing-wasm/three/webgpu/levels': '/node_modules/instancing-wasm/web/three-webgpu-levels.js',
  'meshoptimizer/simplifier': '/node_modules/meshoptimizer/meshopt_simplifier.js',
  three: '/node_modules/three/build/three.module.js',
  'three/webgpu': '/node_modules/three/build/three.webgpu.js',
  'three/tsl': '/node_modules/three/build/three.tsl.js',
};

export const tool = (name) => join(ROOT, 'node_modules/.bin', name);
