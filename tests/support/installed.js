/** Installs the package in a project outside the checkout, as a user would. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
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
  project.write('package.json', '{"private": true, "type": "module"}');
  return project;
}

export function projectWithPackage() {
  const project = makeProject();
  project.install(`./${project.run('npm', 'pack', '--silent', ROOT).trim()}`);
  return project;
}

export const tool = (name) => join(ROOT, 'node_modules/.bin', name);
