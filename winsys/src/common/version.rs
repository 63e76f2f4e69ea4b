//! Requests for a version of OpenGL, as the `create_context` extensions make them.

use std::sync::Once;
use std::time::Duration;

use afterglow_settings::Executable;
use afterglow_state_tracker::Profile;
use parking_lot::Mutex;

/// How long a program that is refused a version has to make do with an older one.
const TIME_TO_FALL_BACK: Duration = Duration::from_secs(2);

/// The last version that was refused, unless a context has been made since.
static UNMET: Mutex<Option<String>> = Mutex::new(None);

/// The version that every context of OpenGL has.
pub const VERSION: [u32; 2] = [2, 1];

/// Why a request cannot be met.
#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    /// No version of OpenGL has that number and those flags.
    Undefined,
    /// The version is later than [`VERSION`].
    TooNew,
    /// It is a version of OpenGL ES after 2.0.
    EsTooNew,
}

const ES_TOO_NEW: &str = "Afterglow offers OpenGL ES up to 2.0";

const TOO_NEW: &str = "Afterglow offers OpenGL up to 2.1";

/// How loudly the log is to tell of a call that is refused for `reason`. To try a later version first is harmless.
pub fn level_of_refusal(reason: &str) -> log::Level {
    if [TOO_NEW, ES_TOO_NEW].contains(&reason) { log::Level::Debug } else { log::Level::Info }
}

impl Refusal {
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Undefined => "no version of OpenGL has that number and those flags",
            Self::TooNew => TOO_NEW,
            Self::EsTooNew => ES_TOO_NEW,
        }
    }
}

/// Whether a context of [`VERSION`] serves a request. The version defaults to 1.0.
pub fn check(major: Option<i32>, minor: Option<i32>, forward_compatible: bool) -> Result<(), Refusal> {
    match (major.unwrap_or(1), minor.unwrap_or(0)) {
        (1, 0..=5) | (2, 0..=1) if !forward_compatible => Ok(()),
        (major @ 3, minor @ 0..=3) | (major @ 4, minor @ 0..=6) => {
            note_unmet(format!("OpenGL {major}.{minor}"));
            Err(Refusal::TooNew)
        }
        _ => Err(Refusal::Undefined),
    }
}

/// The profile that serves a request for OpenGL ES. The version defaults to 1.0.
pub fn es_profile(major: Option<i32>, minor: Option<i32>) -> Result<Profile, Refusal> {
    match (major.unwrap_or(1), minor.unwrap_or(0)) {
        (1, 0..=1) => Ok(Profile::OpenGlEs1),
        (2, 0) => Ok(Profile::OpenGlEs2),
        (3, minor @ 0..=2) => {
            note_unmet(format!("OpenGL ES 3.{minor}"));
            Err(Refusal::EsTooNew)
        }
        _ => Err(Refusal::Undefined),
    }
}

/// Many programs try each later version before they settle for 2.1. So the player is told only of one that ends, or
/// goes on for a while, without having made a context.
fn note_unmet(version: String) {
    static AT_EXIT: Once = Once::new();
    if UNMET.lock().replace(version).is_some() {
        return;
    }
    // SAFETY: the library is never unloaded, so the handler lasts.
    AT_EXIT.call_once(|| _ = unsafe { libc::atexit(report_unmet) });
    // Without the thread, the player is still told at the program's exit.
    let _ = afterglow_process::thread::spawn("afterglow-version", || {
        std::thread::sleep(TIME_TO_FALL_BACK);
        report_unmet();
    });
}

extern "C" fn report_unmet() {
    // A child of `fork` may have inherited the lock.
    let unmet = UNMET.try_lock().and_then(|mut unmet| unmet.take());
    if let Some(version) = unmet {
        warn_of_need(&format!("asks for {version}"));
    }
}

/// Notes that the program is making a context, and so has settled for the version that there is.
pub fn note_settled() {
    UNMET.lock().take();
}

/// How to leave the program called `name` on the system's driver.
fn remedy(name: &str) -> String {
    #[cfg(target_os = "linux")]
    if crate::linked::is_programs_opengl() {
        return "link it to the system's library, and start it with neither a copy of Afterglow nor `afterglow run`"
            .into();
    }
    match cfg!(windows) {
        true => "take Afterglow's opengl32.dll out of its folder".to_owned(),
        false => format!("set `system-driver = true` in the section [{name:?}] of the settings"),
    }
}

/// Tells the player, once, that the program needs OpenGL 3. `sign` is what it does that shows so.
pub fn warn_of_need(sign: &str) {
    static WARNED: Once = Once::new();
    WARNED.call_once(|| {
        let executable = Executable::current();
        let name = executable.name();
        let remedy = remedy(name);
        log::warn!(
            "{name} {sign}, and Afterglow has only 2.1 and ES 2.0. To leave it on the system's driver, {remedy}"
        );
    });
}
