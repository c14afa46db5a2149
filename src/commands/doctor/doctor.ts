import { mkdirSync, mkdtempSync, rmdirSync } from 'node:fs';
import { release } from 'node:os';
import { fileErrorCause, UsageError } from '../../core/errors.ts';
import { progressCounter } from '../../core/events.ts';
import { type OptionNames, refuseUnknownOptions } from '../../core/options.ts';
import { createHost, HOST_OPTIONS, type HostOptions, lendHost } from '../../exec/host.ts';
import { cachePath } from '../../files/paths.ts';
import type { DoctorReport, LanguageHealth } from '../../report/schema/doctor.ts';
import { REPORT_FORMAT_VERSION } from '../../report/schema/version.ts';
import { examineLanguage } from './languages.ts';
import { runTrials } from './trials.ts';

export interface DoctorOptions extends HostOptions {
  /** The ids of the languages that must work. Default: all are tried, and only C++ or C must be there. */
  readonly languages?: readonly string[];
}

const DOCTOR_OPTIONS: OptionNames<DoctorOptions> = { ...HOST_OPTIONS, languages: true };

function examineCache(): DoctorReport['cache'] {
  const path = cachePath();
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    rmdirSync(mkdtempSync(cachePath('doctor-')));
    return { path };
  } catch (error) {
    return { path, fault: fileErrorCause(error) };
  }
}

/** Says what this machine has, and judges tiny programs whose verdicts are known. */
export async function doctor(options: DoctorOptions = {}): Promise<DoctorReport> {
  refuseUnknownOptions(options, DOCTOR_OPTIONS, 'doctor');
  const host = await createHost(options);
  const [named, known] = [options.languages ?? [], Object.keys(host.languages)];
  const unknown = named.find((id) => !known.includes(id));
  if (unknown !== undefined) throw new UsageError(`unknown language "${unknown}"; there are ${known.join(', ')}`);
  // The trials need one of these two.
  const trialId = named.includes('c') && !named.includes('cpp') ? 'c' : 'cpp';
  const ids = named.length > 0 ? [...new Set([...named, trialId])] : known;
  const { info: runner } = await host.runner();
  const remarks: string[] = [];
  const quiet = lendHost(host, { onEvent: (event) => event.type === 'notice' && remarks.push(event.message) });
  const advance = progressCounter('Examining', ids.length + 1, host);
  const languages: LanguageHealth[] = [];
  for (const id of ids) {
    languages.push(await examineLanguage(id, quiet));
    advance(1);
  }
  const native = ['cpp', 'c'].find((id) => languages.some((one) => one.id === id && one.status === 'works'));
  const trials = native ? await runTrials(`.${native}`, quiet) : [];
  advance(1);
  const isSound =
    trials.length > 0 &&
    trials.every(({ expected, actual }) => expected === actual) &&
    !languages.some(({ id, status }) => status === 'broken' || (status === 'missing' && named.includes(id)));
  return {
    formatVersion: REPORT_FORMAT_VERSION,
    command: 'doctor',
    status: isSound ? 0 : 1,
    system: { platform: process.platform, release: release(), arch: process.arch, node: process.versions.node },
    runner,
    cache: examineCache(),
    languages,
    trials,
    remarks,
  };
}
