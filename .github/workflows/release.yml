# A tag such as value/v0.6.0 makes a draft release of that provider.
name: Release

on:
  push:
    tags: ["*/v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - run: rustup target add "$TARGET"
      - run: cargo xtask dist "${GITHUB_REF_NAME%%/*}" --target "$TARGET"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: target/dist/*.zip

  # Builds the last platform beside the others' zips, so that one signed file sums them all.
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      TARGET: x86_64-unknown-linux-musl
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: target/dist
          merge-multiple: true
      - run: sudo apt-get update && sudo apt-get install --yes musl-tools && rustup target add "$TARGET"
      - run: gpg --batch --import <<<"$GPG_PRIVATE_KEY"
        env:
          GPG_PRIVATE_KEY: ${{ secrets.GPG_PRIVATE_KEY }}
      - run: cargo xtask dist "${GITHUB_REF_NAME%%/*}" --target "$TARGET" --gpg-key "$GPG_KEY_ID"
        env:
          GPG_KEY_ID: ${{ vars.GPG_KEY_ID }}
      # The pattern matches nothing, and the step fails, if the tag is not the crate's version.
      - run: gh release create "$GITHUB_REF_NAME" --draft target/dist/*_"${GITHUB_REF_NAME##*/v}"_*
        env:
          GH_TOKEN: ${{ github.token }}
