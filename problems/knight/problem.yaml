formatVersion: 1
title: Fewest knight moves
limits:
  time: 1s
  memory: 128M
validator: validator.cpp
reference: solutions/AC/bfs.cpp
generators:
  - { program: generator.cpp, name: small-random, args: [8, anywhere], seeds: 1..6 }
  - { program: generator.cpp, name: large-random, args: [1000, anywhere], seeds: 1..2 }
  - { program: generator.cpp, name: large-near, args: [1000, near], seeds: 3..5 }
subtasks:
  - name: small
    points: 30
    tests: [sample-*, small-*]
    validatorArgs: [8]
  - name: large
    points: 70
    tests: [large-*]
    dependsOn: [small]
