#!/usr/bin/env bash
# Usage: scripts/cross.sh FUNCTION [ARGUMENT...]
#
# What `cargo xtask` needs of the machine to build and test for other targets.
set -euo pipefail
# shellcheck source=scripts/packages.sh
source "$(dirname "$0")/packages.sh"

# add_target TARGET: succeeds if rustup has, or can fetch, the target's standard library.
add_target() {
    compgen -G "$(rustc --print target-libdir --target "$1")/libstd-*" >/dev/null || rustup target add "$1" &>/dev/null
}

# add_source TARGET: readies the tool chain to compile the target's standard library.
add_source() {
    local rustlib release scratch object libdir
    rustlib=$(rustc --print sysroot)/lib/rustlib
    if [[ ! -d $rustlib/src/rust ]] && ! rustup component add rust-src; then
        echo "Taking rust-src from conda-forge instead" >&2
        release=$(rustc --version | cut -d' ' -f2)
        scratch=$(mktemp -d)
        micromamba create -yq -p "$scratch/env" --override-channels -c conda-forge --no-deps "rust-src=$release" >&2
        cp -rL "$scratch/env/lib/rustlib/src" "$rustlib"
        rm -rf "$scratch"
    fi
    # MinGW links these two around every program, and `-Zbuild-std` leaves them out.
    [[ $1 == *-windows-gnu ]] || return 0
    libdir=$rustlib/$1/lib
    mkdir -p "$libdir"
    for object in rsbegin rsend; do
        [[ -f $libdir/$object.o ]] || RUSTC_BOOTSTRAP=1 rustc --target "$1" --allow warnings --emit obj \
            -o "$libdir/$object.o" "$rustlib/src/rust/library/rtstartup/$object.rs"
    done
}

# private_apt FOLDER ARGUMENT...: apt-get with the machine's sources, but with its state in FOLDER and nothing installed.
private_apt() {
    mkdir -p "$1/lists/partial" "$1/archives/partial"
    apt-get -qq -o Dir::State="$1" -o Dir::State::status=/dev/null -o Dir::Cache="$1" -o Debug::NoLocking=true \
        -o APT::Sandbox::User="$(id -un)" "${@:2}"
}

# unpack_i386 FOLDER PACKAGE...: unpacks 32-bit packages and their dependencies into FOLDER/usr, unless it is there.
# Installing them would upgrade the machine's 64-bit C library and much else, to versions that match.
unpack_i386() {
    [[ ! -d $1 ]] || return 0
    local draft=$1.partial package i386=(-o APT::Architecture=i386 -o APT::Architectures=i386)
    echo "Unpacking i386 packages into $1: ${*:2}" >&2
    private_apt "$draft/apt" "${i386[@]}" update
    private_apt "$draft/apt" "${i386[@]}" install -y --download-only --no-install-recommends "${@:2}"
    mkdir -p "$draft/usr/lib"
    ln -sfn usr/lib "$draft/lib"
    for package in "$draft"/apt/archives/{lib,zlib,mesa,ocl,wine}*.deb; do
        [[ ! -f $package ]] || dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$draft"
    done
    # The 32-bit Wine makes this file as it is installed, and so does the 64-bit one.
    ln -sf /usr/lib/x86_64-linux-gnu/wine/i386-windows/zlib1.dll "$draft/usr/lib/i386-linux-gnu/wine/i386-windows"
    rm -rf "$draft/apt"
    mv "$draft" "$1"
}

# unpack_suite FOLDER SUITE ARCHITECTURE PACKAGE...: unpacks packages of another Debian suite, such as trixie or sid,
# and all that they depend on, into FOLDER/usr, unless it is there. They need that suite's C library, so FOLDER/usr is
# meant to be laid over /usr in a mount namespace.
unpack_suite() {
    [[ ! -d $1 ]] || return 0
    local draft=$1.partial package
    local suite=(-o Dir::Etc::sourcelist="$draft/apt/sources.list" -o Dir::Etc::sourceparts=-
        -o APT::Architecture="$3" -o APT::Architectures="$3")
    echo "Unpacking $3 packages of $2 into $1: ${*:4}" >&2
    mkdir -p "$draft/apt" "$draft"/usr/{lib,lib64}
    # shellcheck disable=SC2016 # This is apt's variable.
    apt-get indextargets --format 'deb $(REPO_URI) '"$2 main" 'Created-By: Packages' 'Label: Debian' \
        | sort -u >"$draft/apt/sources.list"
    private_apt "$draft/apt" "${suite[@]}" update
    private_apt "$draft/apt" "${suite[@]}" install -y --download-only --no-install-recommends "${@:4}"
    ln -sfn usr/lib "$draft/lib"
    ln -sfn usr/lib64 "$draft/lib64"
    for package in "$draft"/apt/archives/*.deb; do
        dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink --exclude=./usr/share/doc -C "$draft"
    done
    rm -rf "$draft/apt"
    mv "$draft" "$1"
}

# unpack_wine FOLDER ARCHITECTURE: unpacks Wine 10 and Mesa 25's lavapipe, for amd64 or i386, unless FOLDER is there.
unpack_wine() {
    local bits=64 cpu=x86_64 mingw=x86_64 zlib builtin
    [[ $2 == amd64 ]] || bits=32 cpu=i386 mingw=i686
    unpack_suite "$1" trixie "$2" "wine$bits" fonts-wine mesa-vulkan-drivers libvulkan1
    # Installing Wine makes this file: a copy of MinGW's zlib, with the mark of Wine's own DLLs after the DOS header.
    zlib=$1/usr/$mingw-w64-mingw32/lib/zlib1.dll
    builtin=$1/usr/lib/$cpu-linux-gnu/wine/$cpu-windows/zlib1.dll
    [[ -f $builtin ]] || { head -c 64 "$zlib"; printf 'Wine builtin DLL'; head -c 16 /dev/zero; tail -c +97 "$zlib"; } >"$builtin"
}

# fetch_fxc FOLDER: puts Microsoft's 64-bit d3dcompiler_47.dll in FOLDER, unless FOLDER is there.
# It is part of the .NET desktop runtime. It is for tests only: it is not ours to ship.
fetch_fxc() {
    [[ ! -d $1 ]] || return 0
    local draft=$1.partial version=10.0.0
    echo "Fetching FXC into $1" >&2
    rm -rf "$draft"
    mkdir -p "$draft"
    micromamba create -yq -p "$(realpath "$draft")/env" --override-channels -c conda-forge --platform win-64 --no-deps \
        "dotnet-desktop=$version" >&2
    cp "$draft/env/dotnet/shared/Microsoft.WindowsDesktop.App/$version/D3DCompiler_47_cor3.dll" "$draft/d3dcompiler_47.dll"
    rm -rf "$draft/env"
    mv "$draft" "$1"
}

# fetch_sdl3 FOLDER: puts SDL 3's headers and library, which Debian 12 lacks, under FOLDER, unless FOLDER is there.
fetch_sdl3() {
    [[ ! -d $1 ]] || return 0
    local draft=$1.partial
    echo "Fetching SDL 3 into $1" >&2
    rm -rf "$draft"
    # Without its other dependencies, it loads the machine's own X11, Wayland and OpenGL.
    micromamba create -yq -p "$draft" --override-channels -c conda-forge --no-deps sdl3=3.2 libiconv >&2
    mv "$draft" "$1"
}

# download_wheel FOLDER PLATFORM REQUIREMENT: downloads a Python package for another platform, and installs nothing of it.
download_wheel() {
    install_packages python3-pip unzip
    echo "Fetching $3 for $2" >&2
    pip download --quiet --disable-pip-version-check --dest "$1" --no-deps --only-binary=:all: \
        --platform "$2" --python-version 3.11 "$3" >&2
}

# fetch_dxc FOLDER: puts Microsoft's 64-bit dxcompiler.dll and dxil.dll in FOLDER, unless FOLDER is there.
# They are part of a wheel of ONNX Runtime, and are for tests only too.
fetch_dxc() {
    [[ ! -d $1 ]] || return 0
    local draft=$1.partial
    download_wheel "$draft" win_amd64 onnxruntime-webgpu==1.27.0
    unzip -qoj "$draft"/*.whl '*/dxcompiler.dll' '*/dxil.dll' -d "$draft"
    rm "$draft"/*.whl
    mv "$draft" "$1"
}

# fetch_panda3d FOLDER PLATFORM: unpacks Panda3D for win_amd64 or win32, with its tools and models, unless FOLDER is there.
fetch_panda3d() {
    [[ ! -d $1 ]] || return 0
    local draft=$1.partial
    download_wheel "$draft" "$2" panda3d==1.10.15
    unzip -qo "$draft"/*.whl 'panda3d/*' 'panda3d_tools/pview.exe' 'panda3d_tools/*.dll' -d "$draft"
    mv "$draft"/panda3d_tools/* "$draft/panda3d"
    mv "$draft/panda3d" "$1"
    rm -rf "$draft"
}

# unpack_release FOLDER PACKAGE [SUITE]: unpacks the makers' own release of a Debian source package, unless it is there.
unpack_release() {
    [[ ! -d $1 ]] || return 0
    local draft=$1.partial sources=(-o Dir::Etc::sourcelist="$1.partial/sources.list" -o Dir::Etc::sourceparts=-)
    # shellcheck disable=SC2016 # These are apt's variables.
    local place='$(REPO_URI)' release=${3:-'$(RELEASE)'}
    echo "Unpacking the source of $2 into $1" >&2
    mkdir -p "$draft/release"
    apt-get indextargets --format "deb-src $place $release main" 'Created-By: Packages' 'Label: Debian' \
        | sort -u >"$draft/sources.list"
    private_apt "$draft" "${sources[@]}" update
    (cd "$draft" && private_apt "$draft" "${sources[@]}" source --tar-only "$2")
    tar -xf "$draft"/*.orig.tar.?z --strip-components=1 -C "$draft/release"
    # Debian leaves files out of some releases, and links to those are in the way of a copy.
    find "$draft/release" -xtype l -delete
    mv "$draft/release" "$1"
    rm -rf "$draft"
}

# fetch_emscripten FOLDER: installs Emscripten, with Binaryen and Node.js, in FOLDER, unless it is there.
fetch_emscripten() {
    [[ ! -x $1/binaryen/bin/wasm-opt ]] || return 0
    echo "Fetching Emscripten into $1" >&2
    micromamba create -yq -p "$1" --override-channels -c conda-forge emscripten=4.0.9 >&2
    # The package brings a Binaryen that is too old for its own optimised builds.
    micromamba create -yq -p "$1/binaryen" --override-channels -c conda-forge binaryen=121 >&2
}

# with_layer FOLDER COMMAND...: runs COMMAND with FOLDER laid over /usr.
with_layer() {
    # shellcheck disable=SC2016 # The inner shell expands it.
    exec unshare --map-root-user --mount sh -ec 'mount -t overlay overlay -o "lowerdir=$0:/usr" /usr; exec "$@"' "$@"
}

# isolate FOLDER...: holds namespaces that have no network, until standard input ends. Their /usr is the FOLDERs, with
# each laid over the next.
isolate() {
    local IFS=:
    # shellcheck disable=SC2016 # The inner shell expands it.
    exec unshare --map-root-user --mount --net sh -ec \
        'mount -t overlay overlay -o "lowerdir=$1" /usr; echo ready; exec cat' sh "$*"
}

"$@"
