# shellcheck shell=bash
# Sourced by the other scripts: the Debian packages that they share, and how to install them.

# What it takes to build the driver and load it. mesa-vulkan-drivers has lavapipe, for machines without a GPU.
driver_packages=(gcc libc6-dev libvulkan1 mesa-vulkan-drivers libgl1 libegl1)

# Installs whichever of the driver's packages and the named ones are missing, and says so.
install_packages() {
    local package missing=() as_root=()
    for package in "${driver_packages[@]}" "$@"; do
        [[ $(dpkg-query -Wf '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing with apt-get: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -yqq --no-install-recommends "${missing[@]}" >/dev/null
}
