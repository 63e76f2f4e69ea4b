#!/usr/bin/env bash
# Usage: scripts/test.sh [ARGUMENT...]
#
# Installs what the tests need and runs them. It needs no GPU and no display. The arguments go to `cargo test`.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh

install_packages xvfb xfonts-base libgl-dev libegl-dev libgles-dev libx11-dev libxkbcommon-x11-0 libxcursor1 libxi6 \
    weston libwayland-dev wayland-protocols libglu1-mesa-dev libxcb1-dev g++ libegl-mesa0 libgl1-mesa-dri libvulkan-dev \
    libxrandr-dev libxxf86vm-dev libxtst-dev libxi-dev xwayland python3 libosmesa6-dev
cargo test --workspace --locked "$@"
