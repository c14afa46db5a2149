# Copy this to .github/workflows/. It expects tilejudge among the project's devDependencies.
name: Solutions
on: [push, pull_request]
jobs:
  judge:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - run: npx --no tilejudge judge a.cpp --junit reports/judge.xml
      - run: npx --no tilejudge fuzz a.cpp --duration 30s --junit reports/fuzz.xml
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: findings
          include-hidden-files: true
          path: |
            reports
            .tilejudge/counterexamples
