// Bundles the command, the library, the worker threads and the HTML page's script and styles into dist/.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build } from 'esbuild';

const common = { bundle: true, platform: 'node', target: 'node20.19', logLevel: 'warning' };

// yargs imports string-width, which takes 20 ms to set up, but only calls it to lay out help.
const lazyStringWidth = {
  name: 'lazy-string-width',
  setup(bundler) {
    bundler.onResolve({ filter: /^string-width$/, namespace: 'file' }, ({ kind, resolveDir }) =>
      kind === 'import-statement' ? { path: resolveDir, namespace: 'lazy' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: "export default (...args) => require('string-width').default(...args);",
      resolveDir: path,
    }));
  },
};

// Importing node:process reads the title, and on Windows many versions of Node.js abort if the console has none.
const DROP_TITLE = "if (process.platform === 'win32') Reflect.deleteProperty(process, 'title');";

// Node loads one CommonJS file much faster than a graph of ES modules.
const standalone = {
  ...common,
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  external: ['koffi'],
  // The command's loader runs the bundle where import() is not available.
  supported: { 'dynamic-import': false },
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  define: { 'import.meta.url': 'moduleUrl' },
  banner: { js: `'use strict';${DROP_TITLE}const moduleUrl = require('node:url').pathToFileURL(__filename).href;` },
  plugins: [lazyStringWidth],
};

async function buildCommand() {
  await build({ ...standalone, entryPoints: ['src/cli/main.ts'], outdir: 'dist/bin' });
  // esbuild leaves other letters in patterns. With none, the loader need not decode the file, and V8 holds it in half the room.
  const source = readFileSync('dist/bin/main.cjs', 'utf8').replace(
    /[^\0-\x7f]/g,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  writeFileSync('dist/bin/main.cjs', source);
  const digest = createHash('sha256').update(source).digest('hex');
  const define = { ...standalone.define, BUNDLE_DIGEST: JSON.stringify(digest) };
  await build({ ...standalone, define, entryPoints: { tilejudge: 'src/cli/bin.ts' }, outdir: 'dist/bin' });
}

const workers = readdirSync('src', { recursive: true })
  .filter((path) => path.endsWith('.worker.ts'))
  .map((path) => ({ in: join('src', path), out: basename(path, '.worker.ts') }));

// Not rmSync and cpSync, which some versions of Node.js get wrong on Windows in a folder whose name is not ASCII.
for (const folder of ['bin', 'browser', 'carried', 'lib', 'workers'])
  await rm(join('dist', folder), { recursive: true, force: true });

for (const folder of ['src/problem/packages/carried', 'src/sliding/carried', 'src/inputs/format/carried/parts'])
  await cp(folder, 'dist/carried', { recursive: true });

await Promise.all([
  buildCommand(),
  build({ ...standalone, entryPoints: workers, outdir: 'dist/workers' }),
  build({
    ...common,
    entryPoints: ['src/report/html/browser/page.ts', 'src/report/html/browser/page.css'],
    outdir: 'dist/browser',
    platform: 'browser',
    target: 'es2020',
    minify: true,
  }),
  build({
    ...common,
    entryPoints: ['src/index.ts'],
    outdir: 'dist/lib',
    format: 'esm',
    splitting: true,
    packages: 'external',
  }),
]);
