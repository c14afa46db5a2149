// A small problem of each type, as the files of its folder.
import { testFiles } from './problems.ts';

export const SECRET = 'hunter2';
export const SUMS = testFiles({ 1: ['2 3', '5'], 2: ['40 2', '42'] });

export const GRADERS = {
  'add.h': 'int add(int a, int b);\n',
  'grader.c': `#include <stdio.h>\n#include "add.h"\nint main(void) { int a, b; /* ${SECRET} */\n  return scanf("%d%d", &a, &b) < 2 || printf("%d\\n", add(a, b)) < 0; }\n`,
  'grader.cpp': `#include <cstdio>\n#include "add.h"\nint main() { int a, b; /* ${SECRET} */\n  return scanf("%d%d", &a, &b) < 2 || printf("%d\\n", add(a, b)) < 0; }\n`,
  'grader.py': `import solution\nprint(solution.add(*map(int, input().split())))  # ${SECRET}\n`,
  'Grader.java': `public class Grader { public static void main(String[] args) {
  java.util.Scanner in = new java.util.Scanner(System.in);
  System.out.println(Adder.add(in.nextInt(), in.nextInt())); // 密码 ${SECRET}
} }\n`,
};

const NATIVE_SOLUTION = '#include "add.h"\nint add(int a, int b) { return a + b; }\n';
export const SOLUTIONS = {
  'add.c': NATIVE_SOLUTION,
  'add.cpp': NATIVE_SOLUTION,
  'add.py': 'def add(a, b):\n    return a + b\n',
  'add.java': 'public class Adder { static int add(int a, int b) { return a + b; } }\n',
};

/** A testlib checker of two passes: a number is written in at most 3 letters, and is then read back. */
export const TWO_PASSES = `#include <stdio.h>
#include <string.h>
int main(int argc, char **argv) {
  char task[9], given[99], said[99] = "", number[99];
  FILE *state = fopen("state.txt", "r");
  if (fscanf(fopen(argv[1], "r"), "%8s %98s", task, given) < 2) return 3;
  if (fscanf(fopen(argv[2], "r"), "%98s", said) < 1) said[0] = 0;
  if (!state) {
    if (strlen(said) > 3) return fputs("wrong answer too long", stderr), 1;
    fprintf(fopen("state.txt", "w"), "%s\\n", given);
    fprintf(fopen("nextpass.in", "w"), "decode %s\\n", said);
  } else if (fscanf(state, "%98s", number) < 1 || strcmp(number, said)) {
    return fprintf(stderr, "wrong answer read back %s", said), 1;
  }
  return fputs("ok fine", stderr), 0;
}
`;
export const CODES = { 'tests/1.in': 'encode 4095\n', 'tests/2.in': 'encode 1000\n' };
export const HEX = 'read task x; if [ $task = encode ]; then printf "%x\\n" $x; else echo $((16#$x)); fi\n';
