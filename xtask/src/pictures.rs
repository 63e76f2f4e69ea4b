//! Comparing a picture with the one that it must match.

use anyhow::{Result, ensure};

/// Two pictures that are all but blank prove nothing.
const LEAST_DRAWN: usize = 1000;

/// How far apart two pictures may be.
pub struct Tolerance {
    /// A pixel differs if one of its channels is off by more than this.
    pub channel: u8,
    /// How many pixels may differ, as a share of those that are not the reference's background.
    pub pixels: f64,
}

/// Compares two PPM files.
pub fn compare(picture: &[u8], reference: &[u8], tolerance: &Tolerance) -> Result<()> {
    ensure!(picture.len() == reference.len(), "its size is not the reference's; see the pictures under target/");
    let pixels = || picture.rchunks_exact(3).zip(reference.rchunks_exact(3));
    let differ =
        |(seen, wanted): &(&[u8], &[u8])| seen.iter().zip(*wanted).any(|(a, b)| a.abs_diff(*b) > tolerance.channel);
    let background = pixels().next().map(|(_, corner)| corner);
    let drawn = pixels().filter(|&(_, wanted)| Some(wanted) != background).count();
    let different = pixels().filter(differ).count();
    ensure!(
        drawn > LEAST_DRAWN,
        "the reference has only {drawn} pixels on its background; see the pictures under target/"
    );
    let agree = different as f64 <= tolerance.pixels * drawn as f64;
    ensure!(
        agree,
        "{different} pixels differ from the reference, which has {drawn} on its background; see the pictures under target/"
    );
    Ok(())
}
