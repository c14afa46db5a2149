// Uses the library whose address it is given, on moods.exe, and prints what came of it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const [library, role] = process.argv.slice(2);
const { judge } = await import(library);
const [TEMP, KILLED_TEMP] = [resolve('temp'), resolve('killed-temp')];
const NO_SHARING = 0x10000000;
process.env.TEMP = role ? KILLED_TEMP : TEMP;

async function verdictOn(tests, options) {
  const limits = { timeMs: 60_000 };
  return (await judge({ programs: ['moods.exe'], tests, limits, diagnose: false, ...options })).submissions[0].verdict;
}

const scratchFiles = (temp, name) =>
  readdirSync(temp)
    .map((folder) => join(temp, folder, name))
    .filter(existsSync);

async function untilLingering(temp) {
  for (let count = 0; scratchFiles(temp, 'work/held').length === 0; count++) {
    if (count > 1200) throw new Error('the program did not start');
    await sleep(50);
  }
}

/** As a virus scanner would, it holds the program's copy while the judge cleans up. */
async function whileInUse() {
  let descriptor;
  const checker = () => {
    descriptor = openSync(scratchFiles(TEMP, 'program/main.exe')[0], NO_SHARING);
    return { verdict: 'AC' };
  };
  const verdict = await verdictOn('ok', { checker });
  closeSync(descriptor);
  return verdict;
}

async function aborted() {
  const controller = new AbortController();
  const judging = verdictOn('linger', { signal: controller.signal }).catch((error) => error.name);
  await untilLingering(TEMP);
  controller.abort();
  return judging;
}

/** Detached, or it would be in a job of Node's own. */
const judgeApart = (tests) =>
  spawn(process.execPath, [process.argv[1], library, tests], { stdio: 'ignore', detached: true });

/** How many boxes there are, once another judge has come and gone. */
async function boxesAfterVisit() {
  await once(judgeApart('ok'), 'exit');
  return scratchFiles(KILLED_TEMP, 'program/main.exe').length;
}

async function killed() {
  const other = judgeApart('linger');
  await untilLingering(KILLED_TEMP);
  const boxesWhileAlive = await boxesAfterVisit();
  other.kill('SIGKILL');
  await once(other, 'exit');
  return { boxesWhileAlive, boxesAfterKill: await boxesAfterVisit(), afterKill: await verdictOn('look-for-child') };
}

if (role) await verdictOn(role);
else {
  const outcomes = {
    whileInUse: await whileInUse(),
    aborted: await aborted(),
    afterAbort: await verdictOn('look-for-child'),
    ...(await killed()),
  };
  console.log(JSON.stringify(outcomes));
}
