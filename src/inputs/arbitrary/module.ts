import { readFileSync } from 'node:fs';
import type { BuiltProgram } from '../../build/builder.ts';
import { readSource } from '../../build/source.ts';
import type { LanguageTable } from '../../build/table.ts';
import { readBytes, textBytes } from '../../core/bytes.ts';
import { JudgeError } from '../../core/errors.ts';
import { range } from '../../core/sequences.ts';
import type { Jury, JuryProgram } from '../../exec/jury.ts';
import { withCommand } from '../../exec/with-command.ts';
import { cleanBytes } from '../../files/clean.ts';
import { workerPath } from '../../files/paths.ts';
import type { Descent } from '../descent.ts';
import { type GeneratedInput, generated, type InputGenerator } from '../generator.ts';
import { drawsOf } from '../input.ts';
import { MODULE_FILE, REPLY_NAME, type Reply, type Request } from './protocol.ts';

const MAIN_FILE = 'main.js';

function mayExport(path: string, languages: LanguageTable): boolean {
  const { language, bytes } = readSource(path, languages, undefined);
  return (
    [languages.javascript, languages.typescript].some((one) => one === language) && /\bexports?\b/.test(`${bytes}`)
  );
}

/** The same program with the loader as its entry, and the module beside it. */
function hosted(built: BuiltProgram): BuiltProgram {
  const loader = readFileSync(workerPath('arbitrary-host'));
  return withCommand(built, ({ files = [] }) => {
    const renamed = [...files].map(([name, bytes]) => [name === MAIN_FILE ? MODULE_FILE : name, bytes] as const);
    return { files: new Map([...renamed, [MAIN_FILE, loader]]) };
  });
}

/** Null too where the module ended the process itself, as a plain generator may. */
async function ask(loader: JuryProgram, request: Request): Promise<Reply> {
  const output = await loader.output([JSON.stringify(request)], [], REPLY_NAME);
  try {
    const reply: unknown = JSON.parse(`${output}`);
    return Array.isArray(reply) && reply.every((text) => typeof text === 'string') ? reply : null;
  } catch {
    return null;
  }
}

function arbitraryGenerator(loader: JuryProgram, path: string): InputGenerator {
  async function pageOf(request: Request): Promise<readonly string[]> {
    const page = await ask(loader, request);
    if (!page || (page.length === 0 && request.ask === 'values')) throw new JudgeError(`${loader.name} gave no values`);
    return page;
  }

  function make(
    text: () => Promise<string>,
    seed: number,
    position: number,
    choices: number[],
  ): Promise<GeneratedInput> {
    async function stepDown(descent: Descent<GeneratedInput>): Promise<boolean> {
      for (let first = 0; !descent.isOver; ) {
        const page = pageOf({ ask: 'shrinks', seed, position, choices, first });
        // A page that failed stands for one input, which carries the fault.
        const { length } = await page.catch(() => ['']);
        if (length === 0) break;
        const child = (index: number): Promise<GeneratedInput> =>
          make(async () => (await page)[index], seed, position, [...choices, first + index]);
        if (await descent.moveToFirst(drawsOf(range(0, length - 1), child))) return true;
        first += length;
      }
      return false;
    }
    const bytes = async (): Promise<Buffer> =>
      readBytes(cleanBytes(textBytes((await text()).replace(/(?<!\n)$/, '\n'))));
    return generated(bytes, { origin: `the arbitrary in ${path}`, stepDown });
  }

  return {
    identity: loader.built.digest(),
    *draws(seed) {
      let latest = Promise.resolve({ first: 0, page: [] as readonly string[] });
      // Positions are asked for in rising order, so each waits for the page before and fetches only if it lies beyond.
      async function textAt(position: number): Promise<string> {
        latest = latest.then(async (held) =>
          position < held.first + held.page.length
            ? held
            : { first: position, page: await pageOf({ ask: 'values', seed, first: position }) },
        );
        const { first, page } = await latest;
        return page[position - first];
      }
      for (let position = 0; ; position++) yield () => make(() => textAt(position), seed, position, []);
    },
  };
}

/** Undefined for a program that exports no fast-check arbitrary. Even to find that out, it only runs confined. */
export async function openArbitrary(
  jury: Jury,
  languages: LanguageTable,
  path: string,
): Promise<InputGenerator | undefined> {
  if (!mayExport(path, languages)) return undefined;
  const source = { path, language: 'typescript', flags: ['--format=cjs'] };
  const loader = await jury.start('generator', source, hosted);
  return (await ask(loader, { ask: 'kind' })) ? arbitraryGenerator(loader, path) : undefined;
}
