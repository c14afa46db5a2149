// Bundles the command, the library and the worker threads into dist/.
import { readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';

const common = { bundle: true, platform: 'node', target: 'node20.19', logLevel: 'warning' };

// Node loads one CommonJS file much faster than a graph of ES modules.
const standalone = {
  ...common,
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  external: ['koffi'],
  define: { 'import.meta.url': 'moduleUrl' },
  banner: { js: "'use strict';const moduleUrl = require('node:url').pathToFileURL(__filename).href;" },
};

const workers = readdirSync('src', { recursive: true })
  .filter((path) => path.endsWith('.worker.ts'))
  .map((path) => ({ in: join('src', path), out: basename(path, '.worker.ts') }));

for (const folder of ['bin', 'lib', 'workers']) rmSync(join('dist', folder), { recursive: true, force: true });

await Promise.all([
  build({ ...standalone, entryPoints: { tilejudge: 'src/cli/main.ts' }, outdir: 'dist/bin' }),
  build({ ...standalone, entryPoints: workers, outdir: 'dist/workers' }),
  build({
    ...common,
    entryPoints: ['src/index.ts'],
    outdir: 'dist/lib',
    format: 'esm',
    splitting: true,
    packages: 'external',
  }),
]);
