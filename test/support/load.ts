import { writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import os from 'node:os';
import { delimiter, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { folderWith } from './files.ts';

/** Both are tasks for each core. The made-up `ps` lists threads as macOS and Linux do, and as many that sleep. */
export function pretendLoad(average, sudden) {
  const spy = vi.spyOn(os, 'loadavg').mockReturnValue([average * os.availableParallelism(), 0, 0]);
  syncBuiltinESMExports();
  const threads = (state) => `me    41 s001   97.5 ${state}    31T   0:00.01   0:02.00 work\n99.9 ${state}l+\n`;
  const listing = threads('R').repeat((sudden * os.availableParallelism()) / 2) + threads('S').repeat(999);
  const folder = folderWith({ listing });
  writeFileSync(join(folder, 'ps'), `#!/bin/sh\ncat '${folder}/listing'`, { mode: 0o755 });
  vi.stubEnv('PATH', folder + delimiter + process.env.PATH);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    spy.mockRestore();
    syncBuiltinESMExports();
  });
}
