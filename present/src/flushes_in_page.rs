//! `flushes.rs` for a web page, where the browser's next paint stands in for the thread.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use afterglow_process::browser::before_next_paint;
use parking_lot::Mutex;
use web_time::Instant;

use crate::output::Output;

/// A paint that comes while the program is suspended inside the driver cannot be used, and that may be every paint.
const LONGEST_DELAY: Duration = Duration::from_millis(100);

/// What shows an output's put-off frames.
pub(crate) struct LateFlusher {
    pub output: Arc<Output>,
    /// When a paint was asked for, until it comes.
    waiting_since: Arc<Mutex<Option<Instant>>>,
}

impl LateFlusher {
    pub fn start(output: Arc<Output>) -> io::Result<Self> {
        Ok(Self { output, waiting_since: Arc::default() })
    }

    /// Says that a frame has been put off.
    pub fn wake(&self) {
        let since = *self.waiting_since.lock();
        match since {
            None => self.ask_for_paint(),
            Some(since) if since.elapsed() < LONGEST_DELAY => return,
            Some(_) => self.output.show_put_off(),
        }
        *self.waiting_since.lock() = Some(Instant::now());
    }

    fn ask_for_paint(&self) {
        let output = self.output.clone();
        let waiting_since = self.waiting_since.clone();
        before_next_paint(move || {
            waiting_since.lock().take();
            output.show_put_off();
        });
    }
}
