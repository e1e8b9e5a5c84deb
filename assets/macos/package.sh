#!/usr/bin/env bash
# Builds Petri.app for both of the Mac's processors, and zips it. Runs on macOS.
# Usage: package.sh OUT
set -euo pipefail
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

export MACOSX_DEPLOYMENT_TARGET=11.0
programs=()
for target in aarch64-apple-darwin x86_64-apple-darwin; do
    rustup target add "$target"
    cargo build --locked --release --target "$target"
    programs+=("target/$target/release/petri")
done

app=$(mktemp -d)/Petri.app
mkdir -p "$app/Contents/MacOS" "$app/Contents/Resources"
lipo -create "${programs[@]}" -output "$app/Contents/MacOS/petri"
sed "s/@VERSION@/$version/" assets/macos/Info.plist >"$app/Contents/Info.plist"
sips -s format icns assets/icon/petri.png --out "$app/Contents/Resources/petri.icns"
cp LICENSE assets/fonts/OFL.txt "$app/Contents/Resources/"
codesign --force --sign - "$app"
ditto -c -k --keepParent "$app" "$out/Petri-$version-macos.zip"
