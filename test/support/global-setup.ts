import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives the whole test run a cache of its own, so that it neither uses nor fills the user's. */
export default function setup() {
  const cache = mkdtempSync(join(tmpdir(), 'tilejudge-test-cache-'));
  process.env.TILEJUDGE_CACHE_DIR = cache;
  // The product writes annotations and summaries when it sees these.
  delete process.env.GITHUB_ACTIONS;
  delete process.env.GITHUB_STEP_SUMMARY;
  // With this, each start of Node.js reads every certificate, which takes longer than the rest of it.
  delete process.env.NODE_EXTRA_CA_CERTS;
  return () => rmSync(cache, { recursive: true, force: true });
}
