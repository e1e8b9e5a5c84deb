name: Release

on:
  push:
    tags: ["v*"]

jobs:
  build:
    strategy:
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: cargo test --locked
      - run: cargo build --locked --release && mkdir dist
      - if: runner.os == 'Linux'
        run: cargo install cargo-deb --locked && cargo deb --no-build --output dist/
      - if: runner.os == 'Windows'
        run: cp target/release/petri.exe dist/
      - if: runner.os == 'macOS'
        run: |
          mkdir -p Petri.app/Contents/{MacOS,Resources}
          cp assets/macos/Info.plist Petri.app/Contents/
          cp target/release/petri Petri.app/Contents/MacOS/
          sips -s format icns assets/icon/petri.png --out Petri.app/Contents/Resources/petri.icns
          codesign --force --sign - Petri.app
          ditto -c -k --keepParent Petri.app dist/Petri-macos.zip
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
