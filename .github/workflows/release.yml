name: Release

on:
  push:
    tags: ["v*"]

jobs:
  build:
    strategy:
      matrix:
        include:
          # A package needs the C library that it was built with, so the .deb is built on the oldest system supported.
          - { os: ubuntu-latest, container: "ubuntu:22.04" }
          - { os: windows-latest }
          - { os: macos-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - if: runner.os == 'Linux'
        run: |
          apt-get update && apt-get install -y build-essential curl git
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: cargo test --locked
      - if: runner.os == 'Linux'
        run: cargo install cargo-deb --locked && mkdir dist && cargo deb --output dist/ -- --locked
      - if: runner.os == 'Windows'
        run: |
          cargo build --locked --release --features console
          mkdir dist && cp target/release/petri.exe target/release/petri-console.exe dist/
      - if: runner.os == 'macOS'
        run: bash assets/macos/package.sh dist
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ runner.os }}
          path: dist/*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v6
        with:
          path: built
      - run: sudo apt-get update && sudo apt-get install -y nsis zip
      - run: bash assets/windows/package.sh built/Windows dist && cp built/Linux/* built/macOS/* dist/
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
