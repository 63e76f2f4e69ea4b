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
    timeout-minutes: 90
    container:
      # The scripts name Debian 12's packages, and piglit's expected results are its lavapipe's.
      image: rust:1.95-bookworm
      # The tests of other targets make namespaces.
      options: --privileged
    strategy:
      fail-fast: false
      matrix:
        command: [.ci/run, cargo xtask i686, cargo xtask wine, cargo xtask wine --backend dx12, cargo xtask web test]
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      # The tests of DX12 fetch FXC with it, and those of the browser Emscripten.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ${{ matrix.command }}

  native:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          # The runner has no GPU, so this is WARP, DX12's software adapter.
          - { system: windows-latest, backend: dx12 }
          - { system: macos-latest, backend: metal }
    env:
      WGPU_BACKEND: ${{ matrix.backend }}
      # FXC is the compiler that players have, whatever else the runner has installed.
      WGPU_DX12_COMPILER: fxc
    defaults:
      run:
        shell: bash
    steps:
      # Snapshots and shaders are compared byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      # xtask's chores are all for Linux.
      - id: build
        run: cargo build --workspace --exclude xtask --all-targets --locked
      # Each of these three runs even if an earlier one has failed.
      - run: target/debug/afterglow check --pictures pictures/check
      - if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: target/debug/afterglow check --features baseline --pictures pictures/check-baseline
      - if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: cargo test --workspace --exclude xtask --locked --no-fail-fast
      - name: Draw the examples, to compare with docs/images/gallery
        if: ${{ failure() && steps.build.outcome == 'success' }}
        run: |
          for source in examples/*.rs; do
            name=$(basename "$source" .rs)
            "target/debug/examples/$name" --png "pictures/$name.png" || echo "$name draws nothing"
          done
      - if: ${{ failure() }}
        uses: actions/upload-artifact@v4
        with:
          name: pictures-${{ matrix.backend }}
          path: pictures

  zips:
    name: The Windows zips
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo xtask dist --target win32 --target win64
      - uses: actions/upload-artifact@v4
        with:
          name: zips
          path: target/dist/*.zip
          if-no-files-found: error

  # The DLLs that players get, on Windows itself.
  dll:
    name: opengl32.dll for ${{ matrix.target }}
    needs: zips
    runs-on: windows-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          # Each width has its own rundll32, whose exit status is the check's.
          - { target: win64, system_folder: System32 }
          - { target: win32, system_folder: SysWOW64 }
    env:
      WGPU_BACKEND: dx12
      WGPU_DX12_COMPILER: fxc
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: zips
      - run: Expand-Archive -Path (Get-Item afterglow-*-${{ matrix.target }}.zip) -DestinationPath game
      - name: Run the DLL's check
        run: |
          $rundll32 = "$env:SystemRoot\${{ matrix.system_folder }}\rundll32.exe"
          $arguments = "`"$PWD\game\opengl32.dll`",AfterglowCheck --report report.txt --pictures pictures"
          $check = Start-Process $rundll32 $arguments -Wait -PassThru
          Get-Content report.txt
          exit $check.ExitCode
      - if: ${{ failure() }}
        uses: actions/upload-artifact@v4
        with:
          name: pictures-${{ matrix.target }}
          path: pictures
