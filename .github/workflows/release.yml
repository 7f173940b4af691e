# A tag such as value/v0.9.0 or tf-unknowns/v0.1.0 makes a draft release of that program.
name: Release

on:
  push:
    tags: ["*/v*"]

permissions:
  contents: read

# A release repeats only with the same compiler.
env:
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  # `dist` links the C library statically on Linux and on Windows.
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: windows-11-arm, target: aarch64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: sudo apt-get update && sudo apt-get install --yes musl-tools
        if: runner.os == 'Linux'
      - run: cargo xtask dist "${GITHUB_REF_NAME%%/*}" --target "$TARGET"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: |
            target/dist/*.zip
            target/dist/*_NOTICES.txt

  # Builds the last platform beside the others' zips, so that one signed file sums them all.
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: target/dist
          merge-multiple: true
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target x86_64-unknown-linux-musl
      - run: sudo apt-get update && sudo apt-get install --yes musl-tools
      # Use an RSA key. The Terraform Registry takes RSA and DSA, and not GnuPG's default, ECC.
      - run: gpg --batch --import <<<"$GPG_PRIVATE_KEY"
        env:
          GPG_PRIVATE_KEY: ${{ secrets.GPG_PRIVATE_KEY }}
      - run: cargo xtask dist "${GITHUB_REF_NAME%%/*}" --gpg-key "$GPG_KEY_ID"
        env:
          GPG_KEY_ID: ${{ vars.GPG_KEY_ID }}
      # The pattern matches nothing, and the step fails, if the tag is not the crate's version.
      - run: gh release create "$GITHUB_REF_NAME" --draft target/dist/*_"${GITHUB_REF_NAME##*/v}"_*
        env:
          GH_TOKEN: ${{ github.token }}
