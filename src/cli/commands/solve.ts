import type { Argv } from 'yargs';
import { say } from '../../report/say.ts';
import { BoardError, parseShape } from '../../sliding/board/notation.ts';
import { compareAlgorithms } from '../../sliding/solving/compare.ts';
import { ALGORITHMS, HEURISTICS } from '../../sliding/solving/methods.ts';
import type { BatchOptions } from '../../sliding/solving/plan.ts';
import { solveEach } from '../../sliding/solving/solve.ts';
import { formatComparison, formatSolution } from '../../sliding/solving/text.ts';
import { type BoardLines, readBoardLines } from '../board-lines.ts';
import { choiceOption, jobsOption, operands, parsedOption, textOption } from '../options.ts';
import { withProgress } from '../work.ts';

async function printSolutions(boards: string[], options: BatchOptions, showsPath: boolean): Promise<void> {
  const { isTTY, columns } = process.stdout;
  const style = { showsPath, widthColumns: isTTY ? columns || 80 : undefined };
  let unwritten = '';
  const flush = (): void => {
    process.stdout.write(unwritten);
    unwritten = '';
  };
  const print = (text: string): void => {
    // Solutions arrive in bursts, and each burst is one write. A terminal waits until the progress bar is gone.
    if (unwritten === '' && !isTTY) queueMicrotask(flush);
    unwritten += text;
  };
  await withProgress((work) =>
    solveEach(boards, (...solved) => print(formatSolution(...solved, style)), { ...options, ...work }),
  ).finally(flush);
}

async function printComparisons(boards: string[], options: BatchOptions, showsPath: boolean): Promise<void> {
  for (const [index, board] of boards.entries()) {
    const nameBoard = (): string | undefined => options.nameBoard?.(index);
    const comparison = await withProgress((work) => compareAlgorithms(board, { ...options, ...work, nameBoard }));
    process.stdout.write(`${index > 0 ? '\n' : ''}${formatComparison(comparison, showsPath)}`);
  }
}

const DETAILS = [
  'A board is 283104765 (up to 10 cells), or has spaces or commas. Rows may be marked by / ; | or brackets, as ' +
    'in [[1,2,3],[4,0,5]]. The blank is 0, x, X or _. The shape is that of --size, --goal, the marked rows, or ' +
    'else the rectangle nearest to a square with no more rows than columns. 123456780 cannot reach 123804765, so ' +
    'such boards need --goal.',
  'A terminal is answered line by line. A file or a pipe, of up to 64 MiB, is checked whole, then solved on all ' +
    'cores and answered in order. The status is 0 also for an unsolvable board, and 2 for a bad one or one that ' +
    'the algorithm cannot hold.',
  '--heuristic alone selects idastar, or astar for misplaced. --compare counts the boards whose neighbours were ' +
    "generated: again in each pass of idastar, and the oracle's whole table. Its wall time includes that table, " +
    'but not the pattern tables. There idastar gives up after 20 million expansions, except with patterns.',
].join('\n\n');

export function addSolveCommand(parser: Argv): Argv {
  return parser.command(
    'solve [board..]',
    'Solve one board, or one per line of standard input',
    (command) =>
      command
        .positional('board', { type: 'string', array: true, describe: 'Row by row, with 0 or x for the blank' })
        .options({
          goal: textOption('goal', 'The board to reach (default: 123804765 on 3x3, otherwise 1, 2, ..., blank)'),
          size: parsedOption('size', 'Rows and columns, such as 3x2 (default: from the board)', parseShape),
          algorithm: choiceOption('algorithm', `How to search: ${ALGORITHMS.join(', ')}`, ALGORITHMS),
          heuristic: choiceOption('heuristic', `For astar and idastar: ${HEURISTICS.join(', ')}`, HEURISTICS),
          path: { type: 'boolean', describe: 'Print the moves too, and draw the boards on a terminal' },
          compare: { type: 'boolean', describe: 'Run every algorithm, and list moves, nodes and time' },
          jobs: jobsOption,
        })
        .conflicts('compare', ['algorithm', 'heuristic'])
        .epilogue(DETAILS)
        .example('$0 solve 283104765', 'The fewest moves to 123804765')
        .example('$0 solve 2 3 4 1 5 x 7 6 8 --goal 12345678x --path', 'Another goal, with the moves')
        .example('$0 solve 567408321 --compare', 'All algorithms side by side')
        .example('$0 solve < boards.txt', 'One number for each line, using all cores'),
    async (args) => {
      const { goal, size, algorithm, heuristic, jobs, path = false, compare } = args;
      const words = operands(args.board, args);
      const typed: BoardLines = { boards: [words.join(' ')], nameBoard: () => undefined };
      const print = compare ? printComparisons : printSolutions;
      for await (const { boards, nameBoard } of words.length > 0 ? [typed] : readBoardLines()) {
        try {
          await print(boards, { goal, size, algorithm, heuristic, jobs, nameBoard }, path);
        } catch (error) {
          if (!(error instanceof BoardError)) throw error;
          // Somebody who types boards gets another try.
          say(`tilejudge: ${error.message}`);
          process.exitCode = 2;
        }
      }
    },
  );
}
