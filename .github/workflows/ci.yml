name: CI

on:
  push:
    branches: [main]
  pull_request:
  # The release workflow runs this one first.
  workflow_call:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/cache@v4
        with:
          path: |
            target/tools
            target/models
          key: tools-${{ hashFiles('scripts/lib/tools.js', 'crates/embed/src/release.rs') }}
      - run: .ci/run
      - name: Look up the dependencies' security advisories
        run: target/tools/bin/cargo-deny --workspace --locked check advisories

  # What `npm run cross` checks from Linux, on the systems themselves. The job above runs all of it.
  native:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup default 1.95 && rustup component add clippy
      - if: runner.os == 'Windows'
        run: choco install --yes --no-progress nsis sqlite
      - run: npm ci
      - run: npx vite build ui
      - run: cargo clippy --workspace --all-targets --locked -- -D warnings
      - run: cargo test --workspace --locked --no-fail-fast
      - run: cargo build --workspace --locked
      - name: Build the installer, for its test
        if: runner.os == 'Windows'
        run: |
          node --input-type=module --eval '
            import { appendFileSync } from "node:fs";
            import { resolve } from "node:path";
            import { packForWindows } from "./scripts/package/windows.js";
            const job = { programs: resolve("target/debug"), into: resolve("target"), quick: true };
            appendFileSync(process.env.GITHUB_ENV, "VOUCHSAFE_INSTALLER=" + packForWindows(job) + "\n");'
      - run: npx vitest run tests/bridge tests/cli/ tests/sync tests/windows

  # The first job's container has no actionlint, so `npm test` skips it there.
  workflows:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: docker://rhysd/actionlint:1.7.12
