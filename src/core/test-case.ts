import type { ByteSource } from './bytes.ts';

/** Both sources are cleaned: no BOM, LF line ends. */
export interface TestCase {
  readonly name: string;
  readonly input: ByteSource;
  readonly answer: ByteSource;
  /** Where the user can find the two files, for messages. Absent for a test that was made in memory. */
  readonly inputPath?: string;
  readonly answerPath?: string;
}
