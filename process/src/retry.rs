//! When to try to replace a lost device.

use std::time::{Duration, Instant};

/// After a failure the next attempt waits this long, and each further one twice as long, up to the longest wait.
const FIRST_RETRY: Duration = Duration::from_millis(100);
const LONGEST_RETRY: Duration = Duration::from_secs(2);

/// A device that is lost before either of these has probably been hung by the program, which will hang the next too.
/// A loss is noticed up to four frames after its cause.
const FRAMES_OF_HEALTH: u64 = 5;
const TIME_OF_HEALTH: Duration = Duration::from_secs(30);

/// This many such devices in a row are replaced at once. After that each waits twice as long as the one before, since
/// a reset stalls the whole desktop.
const SHORT_LIVES_FORGIVEN: u32 = 2;
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(120);

/// The history of a process's losses.
pub(crate) struct Retries {
    opened_at: Instant,
    frames_at_opening: u64,
    /// How many devices in a row have been lost before they proved healthy.
    short_lives: u32,
    /// Set from when a loss is noticed until the device is replaced.
    outage: Option<Outage>,
}

struct Outage {
    first_attempt: Instant,
    next_attempt: Instant,
    failures: u32,
}

fn doubled(wait: Duration, times: u32) -> Duration {
    wait.saturating_mul(2_u32.saturating_pow(times))
}

impl Retries {
    pub fn new(now: Instant) -> Self {
        Self { opened_at: now, frames_at_opening: 0, short_lives: 0, outage: None }
    }

    /// Whether the present loss has been noted.
    pub fn knows_of_loss(&self) -> bool {
        self.outage.is_some()
    }

    /// Notes a loss, after the process has shown `frames` in all. Returns how long the first attempt has to wait.
    pub fn note_loss(&mut self, now: Instant, frames: u64) -> Duration {
        let was_healthy = frames - self.frames_at_opening >= FRAMES_OF_HEALTH || now - self.opened_at >= TIME_OF_HEALTH;
        self.short_lives = if was_healthy { 0 } else { self.short_lives.saturating_add(1) };
        let pause = match self.short_lives.checked_sub(SHORT_LIVES_FORGIVEN + 1) {
            Some(earlier_pauses) => doubled(FIRST_PAUSE, earlier_pauses).min(LONGEST_PAUSE),
            None => Duration::ZERO,
        };
        self.outage = Some(Outage { first_attempt: now + pause, next_attempt: now + pause, failures: 0 });
        pause
    }

    /// If an attempt is due, how long ago the first one was.
    pub fn due(&self, now: Instant) -> Option<Duration> {
        self.outage.as_ref().filter(|outage| now >= outage.next_attempt).map(|outage| now - outage.first_attempt)
    }

    pub fn note_failure(&mut self, now: Instant) {
        if let Some(outage) = &mut self.outage {
            outage.next_attempt = now + doubled(FIRST_RETRY, outage.failures).min(LONGEST_RETRY);
            outage.failures = outage.failures.saturating_add(1);
        }
    }

    /// How many attempts have failed since the loss.
    pub fn failures(&self) -> u32 {
        self.outage.as_ref().map_or(0, |outage| outage.failures)
    }

    pub fn note_success(&mut self, now: Instant, frames: u64) {
        self.opened_at = now;
        self.frames_at_opening = frames;
        self.outage = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds that each of a series of losses waits, if each device shows that many `frames`.
    fn pauses(frames: &[u64]) -> Vec<u64> {
        let mut now = Instant::now();
        let mut retries = Retries::new(now);
        let mut total = 0;
        let pause = |frames: &u64| {
            total += frames;
            let pause = retries.note_loss(now, total);
            assert_eq!(retries.due(now).is_some(), pause.is_zero());
            now += pause;
            assert_eq!(retries.due(now), Some(Duration::ZERO));
            retries.note_success(now, total);
            pause.as_secs()
        };
        frames.iter().map(pause).collect()
    }

    #[test]
    fn devices_that_never_get_going_are_replaced_ever_more_slowly() {
        assert_eq!(pauses(&[2; 11]), [0, 0, 1, 2, 4, 8, 16, 32, 64, 120, 120]);
        assert_eq!(pauses(&[2, 2, 2, 2, 100, 2, 100, 100]), [0, 0, 1, 2, 0, 0, 0, 0]);
    }

    #[test]
    fn a_missing_driver_is_looked_for_every_two_seconds_for_ever() {
        let start = Instant::now();
        let mut retries = Retries::new(start);
        retries.note_loss(start, 100);
        for frame in 0..60_000 {
            let now = start + frame * Duration::from_millis(10);
            if retries.due(now).is_some() {
                retries.note_failure(now);
            }
        }
        assert!((300..310).contains(&retries.failures()), "{}", retries.failures());
    }
}
