# A pushed tag such as v0.1.0 leaves a draft release. Started by hand, it only builds.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  build:
    name: Build for ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The programs need the C library that they were built on, or a newer one: Ubuntu 22.04's.
          - { name: linux-x64, runner: ubuntu-24.04, container: "buildpack-deps:jammy" }
          - { name: linux-arm64, runner: ubuntu-24.04-arm, container: "buildpack-deps:jammy" }
          - { name: macos-arm64, runner: macos-15 }
          - { name: macos-x64, runner: macos-15-intel }
          - { name: windows-x64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Install rustup, and let git read the checkout, which another user owns
        if: matrix.container
        run: |
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: rustup default 1.95
      - if: runner.os == 'Windows'
        run: choco install --yes nsis

      - run: npm run package -- --app-only

      - name: Check and install the .deb
        if: runner.os == 'Linux'
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends lintian ./target/package/*.deb
          lintian --fail-on error,warning target/package/*.deb
          vouchsafe-desktop --version
      - uses: actions/upload-artifact@v5
        with:
          name: release-${{ matrix.name }}
          path: target/package/*
          if-no-files-found: error
      - uses: actions/upload-artifact@v5
        with:
          name: command-${{ matrix.name }}
          path: target/commands
          if-no-files-found: error

  package:
    name: Package the commands
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - run: rustup default 1.95
      - uses: actions/download-artifact@v5
        with:
          pattern: command-*
          path: target/commands
          merge-multiple: true
      - run: npm run package -- --commands-only
      - run: ruby -c target/package/vouchsafe.rb
      - uses: actions/upload-artifact@v5
        with:
          name: release-commands
          path: target/package/*
          if-no-files-found: error

  try:
    name: Try the packages on ${{ matrix.runner }}
    needs: package
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    env:
      VOUCHSAFE_HOME: ${{ github.workspace }}/vault
    steps:
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - uses: actions/download-artifact@v5
        with:
          name: release-commands
      - name: Connect from the npm package, and remove that
        run: |
          npm install --global ./vouchsafe-memory-*.tgz
          vouchsafe init --allow-scripts --keystore file
          vouchsafe add "Deploys go out on Tuesdays."
          vouchsafe connect claude-code
          npm uninstall --global vouchsafe-memory
      - name: Run the shell installer
        if: runner.os != 'Windows'
        run: VOUCHSAFE_DOWNLOAD_URL="file://$PWD" sh vouchsafe-installer.sh
      - name: Run the PowerShell installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $env:VOUCHSAFE_DOWNLOAD_URL = ([uri]$PWD.Path).AbsoluteUri
          ./vouchsafe-installer.ps1
      - name: Find the fact, and the client still connected
        run: |
          ~/.local/bin/vouchsafe search deploys | grep Tuesdays
          ~/.local/bin/vouchsafe connect claude-code --test

  # The one job that may write, so it runs none of the project's code or dependencies.
  draft:
    if: github.event_name == 'push'
    needs: [ci, try]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
      - name: Draft the release, with checksums
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
        run: |
          files=(*)
          sha256sum -- "${files[@]}" > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes -- "${files[@]}" SHA256SUMS
