import { execa } from 'execa';
import setUpCache from '../support/global-setup.ts';

const wineserver = (flag: string) =>
  execa('bash', ['-c', `source .ci/wine-settings && wineserver ${flag}`], { stdio: 'ignore', reject: false });

/** Keeps Wine's server up between commands, and ends it afterwards with whatever a failed test has left running. */
export default async function setup() {
  const removeCache = setUpCache();
  if (process.platform === 'win32') return removeCache;
  await wineserver('--persistent');
  return async () => {
    await wineserver('--kill');
    removeCache();
  };
}
