//! Read-backs where no call can wait, as in a browser.
//!
//! A command that reads is run twice. The first time, each of its reads is only started. Once the GPU has caught up, the
//! second run is given their texels. So every command that reads has an `async` form, and none has to know of that.

use std::collections::VecDeque;

use super::Recorder;
use super::read_back::{PendingRead, zeros};
use crate::{Aspect, Error, Format, Image, Rect};

/// What [`Recorder::read_texture`] does.
#[derive(Default)]
pub enum ReadMode {
    /// It waits for the texels.
    #[default]
    Waiting,
    /// It adds a read to these, and gives zeros.
    Starting(StartedReads),
    /// It gives the texels of the first of these, which have arrived.
    Finishing(StartedReads),
}

/// Reads that have been started, the oldest first.
#[derive(Default)]
pub struct StartedReads(VecDeque<(Request, PendingRead)>);

/// What the two runs have to agree on. The images may differ, since a command may read from a copy that it has made.
#[derive(PartialEq)]
struct Request {
    format: Format,
    aspect: Aspect,
    rect: Rect,
}

impl Recorder {
    /// Returns the mode that was in force.
    pub fn replace_read_mode(&mut self, mode: ReadMode) -> ReadMode {
        std::mem::replace(&mut self.read_mode, mode)
    }

    pub(super) fn read_without_waiting(&mut self, image: &Image, aspect: Aspect, rect: Rect) -> Result<Vec<u8>, Error> {
        let request = Request { format: image.format(), aspect, rect };
        if let ReadMode::Finishing(started) = &mut self.read_mode {
            let (_, read) = started.0.pop_front().filter(|(first, _)| *first == request).ok_or(Error::ReadChanged)?;
            return read.finish();
        }
        let read = self.start_read(image, aspect, rect)?;
        if let ReadMode::Starting(started) = &mut self.read_mode {
            started.0.push_back((request, read));
        }
        zeros(image, aspect, rect)
    }
}
