#!/usr/bin/env bash
# Runs the engine tests for 64-bit Arm under emulation, on Debian or Ubuntu for x86-64.
# Needs qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross, and Rust's standard library for the target:
# `rustup target add aarch64-unknown-linux-gnu`, or else -Zbuild-std as an argument. Arguments go to cargo.
set -euo pipefail
cd "$(dirname "$0")/.."
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
cargo test --locked --release --target aarch64-unknown-linux-gnu --lib "$@" engine::
