formatVersion: 1
title: The sum of two numbers
limits:
  time: 1s
  memory: 256M

# lines, exact, tokens, ignore-case, float:1e-6, or the source of a testlib checker.
checker: lines
validator: validator.cpp

# `tilejudge gen` makes a test of each file in inputs/ and of each seed below. The reference writes the answers.
reference: solutions/AC/sum.cpp
generators:
  - { program: generator.cpp, name: small, args: [1000], seeds: 1..3 }
  - { program: generator.cpp, name: large, args: [1000000000000], seeds: 1..3 }

subtasks:
  - name: small
    points: 40
    tests: [sample*, small-*]
    validatorArgs: [1000]
  - name: large
    points: 60
    tests: [large-*]
    dependsOn: [small]
