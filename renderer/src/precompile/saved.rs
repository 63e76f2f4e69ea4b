//! What is kept between runs, as bytes: a checksum, and then the history and the driver's own data.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::history::History;

/// It goes up whenever the shape of anything in [`Saved`] changes, so that older bytes are not misread.
const FORMAT: u64 = 2;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Saved {
    pub history: History,
    /// What `wgpu::PipelineCache::get_data` gave.
    pub driver_data: Option<Vec<u8>>,
}

impl Saved {
    /// Nothing, if the bytes are damaged or another version's.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (sum, body) = bytes.split_first_chunk()?;
        if *sum != checksum(body) {
            return None;
        }
        postcard::from_bytes(body).ok()
    }

    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        let body = postcard::to_stdvec(self).ok()?;
        Some([&checksum(&body)[..], &body].concat())
    }
}

fn checksum(body: &[u8]) -> [u8; 8] {
    xxh3_64_with_seed(body, xxh3_64_with_seed(env!("CARGO_PKG_VERSION").as_bytes(), FORMAT)).to_le_bytes()
}
