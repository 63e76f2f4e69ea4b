//! The `corpus` setting, which gathers the distinct shaders of many runs for `cargo xtask compilers`.
//!
//! A shader is saved as it is before linking. How it is lowered depends on the device, so this is the one form from
//! which a run on Vulkan can tell what DX12 or Metal would be given.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use afterglow_shader::LinkKey;
use afterglow_shader::ir::Program;
use afterglow_shader::listing::Listing;
use afterglow_state_tracker::ShaderObserver;
use xxhash_rust::xxh3::xxh3_128;

use crate::thread::Uncancellable;

#[derive(Debug)]
pub(crate) struct ShaderCorpus {
    pub folder: PathBuf,
}

impl ShaderObserver for ShaderCorpus {
    fn linked(&self, vertex: &Program, fragment: &Program, key: &LinkKey) {
        let _uncancellable = Uncancellable::begin();
        if let Err(error) = self.save(Listing { vertex, fragment, key }) {
            log::warn!("AFTERGLOW_CORPUS: cannot write to {}: {error}", self.folder.display());
        }
    }
}

impl ShaderCorpus {
    /// The file is named by its contents and appears at one stroke, so any number of processes can share the folder.
    fn save(&self, listing: Listing<'_>) -> io::Result<()> {
        let text = ron::to_string(&listing).map_err(io::Error::other)?;
        let path = self.folder.join(format!("{:032x}.ron", xxh3_128(text.as_bytes())));
        if path.exists() {
            return Ok(());
        }
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(text.as_bytes())?;
        file.persist(path)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use afterglow_shader::listing::SavedListing;
    use afterglow_shader::{FogMode, FragmentKey, SamplerId, SamplerKey, VertexKey, fixed};

    use super::*;

    #[test]
    fn writers_at_once_leave_one_whole_file_for_each_distinct_shader() {
        let folder = tempfile::tempdir().unwrap();
        let corpus = ShaderCorpus { folder: folder.path().join("corpus") };
        let vertex = fixed::vertex(&VertexKey::default());
        let fragment = fixed::fragment(&FragmentKey::default());
        let mut foggy = LinkKey { fog: Some(FogMode::Exp), ..LinkKey::default() };
        foggy.samplers.push((SamplerId::Unit(1), SamplerKey { bias: true, ..SamplerKey::default() }));
        let keys = [LinkKey::default(), foggy];
        let save_both = || keys.iter().for_each(|key| corpus.linked(&vertex, &fragment, key));
        std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(save_both))));

        let mut saved_keys = Vec::new();
        for file in fs::read_dir(&corpus.folder).unwrap() {
            let saved: SavedListing = ron::from_str(&fs::read_to_string(file.unwrap().path()).unwrap()).unwrap();
            assert_eq!(saved.vertex, vertex);
            assert_eq!(saved.fragment, fragment);
            saved_keys.push(saved.key);
        }
        saved_keys.sort_by_key(|key| key.fog.is_some());
        assert_eq!(saved_keys, keys);
    }
}
