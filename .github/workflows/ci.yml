name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu has Chromium only as a snap.
    container:
      image: node:${{ matrix.node }}-bookworm
      # The sandbox's tests make namespaces, which Docker and Ubuntu forbid by default.
      options: --init --privileged
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - run: echo 0 > /proc/sys/kernel/apparmor_restrict_unprivileged_userns
      # It fetches the Windows tools that run under Wine.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: bash .ci/run

  windows:
    runs-on: windows-latest
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: npm ci
      - run: node dist/bin/tilejudge.cjs doctor
      - run: npm test
      - run: .ci/check-windows
        shell: bash

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm ci
      - run: node dist/bin/tilejudge.cjs doctor
      - run: npm test
      - run: node dist/bin/tilejudge.cjs check --problem problems/knight --time-factor 3
      - run: node dist/bin/tilejudge.cjs fuzz problems/p1379/solutions/AC/idastar.cpp --runs 100 --time-factor 3
