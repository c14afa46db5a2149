formatVersion: 1
title: The total
input: "n; a[n]; 1 <= n <= 1000; |a| <= 1e9"
reference: solutions/AC/main.cpp
subtasks:
  - { name: small, points: 40, where: "|a| <= 1000" }
  - { name: large, points: 60 }
solutions:
  int.cpp: { score: 40 }
