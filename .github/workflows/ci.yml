name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CHECKPOINT_DISABLE: "1"
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  everything:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # for the commit in schema/BASELINE
      - uses: mamba-org/setup-micromamba@v3
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      - run: bash .ci/run

  demo:
    strategy:
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
        shell: bash
      - run: cargo xtask demo
      - run: cargo xtask demo last_known
      - run: cargo xtask demo review
