import { join } from 'node:path';
import { fileList, isKind, UsageError, unwritable } from '../core/errors.ts';
import { feedbackPages, HTML_SIGNATURE } from '../report/html/index.ts';
import type { JobReport } from '../report/schema/contest.ts';
import { claimReportFile, requireWritableFolder } from './report-file.ts';

/** Checks that `folder` can take the contestants' pages, and returns the function that writes them. */
export function claimFeedbackFolder(folder: string): (report: JobReport) => Promise<void> {
  try {
    requireWritableFolder(folder);
  } catch (error) {
    throw unwritable(folder, error);
  }
  return async (report) => {
    if (report.command !== 'judge' && report.command !== 'contest')
      throw new UsageError(`--feedback is for contestants, and a report of ${report.command} has none`);
    const refusals: string[] = [];
    for (const { fileName, html } of await feedbackPages(report)) {
      try {
        await claimReportFile(join(folder, fileName), HTML_SIGNATURE)(html);
      } catch (error) {
        if (!isKind(error, 'file')) throw error;
        refusals.push(error.message);
      }
    }
    if (refusals.length > 0)
      throw new UsageError(`every page was written but these:${fileList(refusals)}`, 'file', folder);
  };
}
