import { linuxOnlyFiles } from './linux-only.js';

/** Names the skipped tests at the end of a run, which the default reporter only counts. */
export default class SkippedReporter {
  onTestRunEnd(modules) {
    const files = linuxOnlyFiles();
    if (files.length > 0) console.log(['\nSkipped, since they need Linux:', ...files].join('\n  '));
    const skipped = modules.flatMap((module) => [...module.children.allTests('skipped')]);
    if (skipped.length === 0 || process.argv.includes('-t')) return;
    console.log('\nSkipped, for want of a toolchain, a browser or a kernel feature:');
    for (const { module, fullName } of skipped) console.log(`  ${module.relativeModuleId} > ${fullName}`);
  }
}
