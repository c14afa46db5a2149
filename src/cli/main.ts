import { runCommandLine } from './parse.ts';

void runCommandLine();
