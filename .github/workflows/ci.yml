name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    # Debian has Chromium as a plain package, which .ci/run installs.
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v4
      # The tests ask git about a folder that another user owns.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  # What a new user does first, on each system.
  first-steps:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        versions:
          - { node: "20.19", npm: "10" }
          - { node: "24", npm: "11" }
          - { node: "latest", npm: "latest" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    env:
      PROJECT: ../我的 bot
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.versions.node }}
      - run: npm install --global npm@${{ matrix.versions.npm }}
      - run: npx "${{ github.workspace }}" "我的 bot"
        working-directory: ..
      - run: npm test
        working-directory: ${{ env.PROJECT }}
      - run: npm run build
        working-directory: ${{ env.PROJECT }}
      - run: npm run smoke
        working-directory: ${{ env.PROJECT }}
      - run: npm run judge "--" . rush --nodes 50
        working-directory: ${{ env.PROJECT }}
      - run: npm run arena "--" . rush --nodes 20 --games 4
        working-directory: ${{ env.PROJECT }}
      - run: npm run view "--" --out game.html
        working-directory: ${{ env.PROJECT }}
