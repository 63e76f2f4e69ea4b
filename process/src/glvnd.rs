//! Which vendors libglvnd's EGL is to load. `afterglow run` and a library that is linked give it the same list.

use std::env;
use std::path::PathBuf;

/// The variable that lists the vendors' manifests.
pub const EGL_MANIFESTS: &str = "__EGL_VENDOR_LIBRARY_FILENAMES";

/// The manifest of the vendor whose library has this path or name.
pub fn egl_manifest(library: &[u8]) -> Vec<u8> {
    let mut manifest = br#"{"file_format_version": "1.0.0", "ICD": {"library_path": ""#.to_vec();
    for byte in library {
        manifest.extend(br#"\""#.contains(byte).then_some(&b'\\').into_iter().chain([byte]));
    }
    manifest.extend(br#""}}"#);
    manifest
}

/// NVIDIA's Vulkan driver can start by way of its EGL vendor, so that one has to stay in glvnd's list.
pub fn nvidia_manifest() -> Option<PathBuf> {
    let usual = ["/etc/glvnd/egl_vendor.d", "/usr/share/glvnd/egl_vendor.d"].map(PathBuf::from);
    let folders = paths_in("__EGL_VENDOR_LIBRARY_DIRS").chain(usual);
    let installed = folders.flat_map(|folder| folder.read_dir()).flatten().flatten().map(|entry| entry.path());
    paths_in(EGL_MANIFESTS).chain(installed).find(|path| path.ends_with("10_nvidia.json"))
}

/// The paths in a variable. An empty one would put the working directory on the path.
pub fn paths_in(variable: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = env::var_os(variable).filter(|paths| !paths.is_empty());
    paths.iter().flat_map(env::split_paths).collect::<Vec<_>>().into_iter()
}
