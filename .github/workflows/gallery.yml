# Publishes the gallery on GitHub Pages, which has to be set to deploy from Actions. It also keeps the bundle for C programs.
name: Gallery

on: workflow_dispatch

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: cargo xtask web site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web/site
      - run: cargo xtask web bundle
      - uses: actions/upload-artifact@v4
        with:
          name: bundle
          path: target/dist/*-web.tar.gz

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v4
