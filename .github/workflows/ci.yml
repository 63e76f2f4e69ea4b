name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  linux:
    name: ${{ matrix.command }}
    runs-on: ubuntu-latest
    container:
      # The scripts name Debian 12's packages, and piglit's expected results are its lavapipe's.
      image: rust:1.95-bookworm
      # The tests of other targets make namespaces.
      options: --privileged
    strategy:
      fail-fast: false
      matrix:
        command: [.ci/run, cargo xtask i686, cargo xtask wine]
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: ${{ matrix.command }}

  native:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The runner has no GPU, so this is DX12's software adapter.
          - { system: windows-latest, backend: dx12 }
          - { system: macos-latest, backend: metal }
    env:
      WGPU_BACKEND: ${{ matrix.backend }}
    defaults:
      run:
        shell: bash
    steps:
      # Snapshots and shaders are compared byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --locked
      - run: target/debug/afterglow info
      - run: cargo test --workspace --locked --no-fail-fast
