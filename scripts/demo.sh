#!/usr/bin/env bash
# Usage: scripts/demo.sh [PROGRAM [ARGUMENT...]]
#
# Builds Afterglow and runs an unmodified OpenGL program on it: glxgears, unless another is named.
# Without a display it runs the program under Xvfb for a few seconds, and saves target/demo.png.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

target=${CARGO_TARGET_DIR:-$root/target}
afterglow=$target/release/afterglow
(($#)) || set -- glxgears -geometry 800x600
headless=()
[[ -n ${DISPLAY:-} ]] || headless=(xvfb xauth imagemagick)

install_packages mesa-utils "${headless[@]}"
cargo build --release --manifest-path "$root/Cargo.toml"
"$afterglow" info | sed '/^Extensions/,$d'
((${#headless[@]})) || exec "$afterglow" run -- "$@"

# Runs its other arguments, and saves the screen to its first while they are still running.
photograph() {
    "${@:2}" &
    sleep 5
    import -window root "$1"
    kill "$!" 2>/dev/null || wait "$!"
}
echo "There is no display, so $1 runs under Xvfb." >&2
xvfb-run -a -s "-screen 0 800x600x24 -noreset" \
    bash -ec "$(declare -f photograph)"'; photograph "$@"' bash "$target/demo.png" "$afterglow" run -- "$@"
echo "Saved $target/demo.png"
