import type { ReportHeader } from './common.ts';

export interface LanguageHealth {
  readonly id: string;
  readonly name: string;
  /** `missing` programs are refused, `broken` ones get wrong verdicts, and `found` is a language of the user's own. */
  readonly status: 'works' | 'found' | 'missing' | 'broken';
  readonly tool?: string;
  readonly version?: string;
  /** What is wrong, and what to install. */
  readonly message?: string;
}

/** A tiny program whose outcome is known. */
export interface Trial {
  readonly name: string;
  readonly expected: string;
  readonly actual: string;
  readonly message?: string;
}

export interface DoctorReport {
  readonly formatVersion: number;
  readonly command: 'doctor';
  /** 0 only if the trials ran and ended as expected, no language is broken, and every named language is there. */
  readonly status: 0 | 1;
  readonly system: {
    readonly platform: string;
    readonly release: string;
    readonly arch: string;
    readonly node: string;
  };
  readonly runner: NonNullable<ReportHeader['runner']>;
  /** `fault` says why it cannot be written, which only costs time. */
  readonly cache: { readonly path: string; readonly fault?: string };
  readonly languages: readonly LanguageHealth[];
  /** Empty where neither C++ nor C works. */
  readonly trials: readonly Trial[];
  readonly remarks: readonly string[];
}
