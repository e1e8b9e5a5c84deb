#!/usr/bin/env bash
# Makes the Windows installer and zip. Needs zip, and makensis with its 64-bit stubs, as Debian has it.
# Usage: package.sh BUILT OUT, where BUILT holds petri.exe and petri-console.exe.
set -euo pipefail
built=$(realpath "$1")
mkdir -p "$2"
out=$(realpath "$2")
cd "$(dirname "$0")/../.."
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
files=$stage/Petri
mkdir "$files"
cp "$built/petri.exe" "$files/"
cp "$built/petri-console.exe" "$files/petri.com"
cp -r assets/examples "$files/"
cp LICENSE "$files/LICENSE.txt"
cp assets/fonts/OFL.txt "$files/Inter-OFL.txt"
(cd "$files" && find . -type f) | sed 's|^\.||; s|/|\\|g; s|.*|Delete "\x24INSTDIR&"|' >"$files.nsh"

makensis -V2 -DVERSION="$version" -DFILES="$files" -DOUTPUT="$out/Petri-$version-setup.exe" assets/windows/installer.nsi
(cd "$stage" && zip -qr - Petri) >"$out/Petri-$version-windows.zip"
