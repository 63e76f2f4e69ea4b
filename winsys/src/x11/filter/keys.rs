//! Notices the player's shortcuts among the keys that the game is sent. The game still gets them.

use afterglow_present::shortcuts;
use afterglow_settings::{Key, Modifiers, Shortcut};
use parking_lot::Mutex;
use x11rb::protocol::xinput;
use x11rb::protocol::xproto::{ConnectionExt, KEY_PRESS_EVENT, KEY_RELEASE_EVENT, KeyButMask, KeyPressEvent, Keycode};
use x11rb::xcb_ffi::XCBConnection;

use super::stream::parse;
use super::windows::xinput_type;

const KEYSYM_F1: u32 = 0xffbe;
const KEYSYM_F12: u32 = KEYSYM_F1 + 11;

/// A program that never draws never takes them.
const MOST_WAITING: usize = 16;

/// A key that goes down or comes up.
#[derive(Clone, Copy)]
struct Stroke {
    code: Keycode,
    is_press: bool,
    time: u32,
    modifiers: Modifiers,
}

static LAST: Mutex<Option<Stroke>> = Mutex::new(None);
/// The presses that have a shortcut's modifiers. Only the server can say which keys they are.
static WAITING: Mutex<Vec<Stroke>> = Mutex::new(Vec::new());

impl Stroke {
    fn of(event: &[u8], xinput: Option<u8>) -> Option<Self> {
        let (code, is_press, time, state) = match (event[0] & 0x7f, xinput_type(event, xinput)) {
            (kind @ (KEY_PRESS_EVENT | KEY_RELEASE_EVENT), _) => {
                let event: KeyPressEvent = parse(event)?;
                (event.detail, kind == KEY_PRESS_EVENT, event.time, event.state)
            }
            (_, Some(kind @ (xinput::KEY_PRESS_EVENT | xinput::KEY_RELEASE_EVENT))) => {
                let event: xinput::KeyPressEvent = parse(event)?;
                let state = KeyButMask::from(event.mods.effective as u16);
                (event.detail as Keycode, kind == xinput::KEY_PRESS_EVENT, event.time, state)
            }
            _ => return None,
        };
        let modifiers = Modifiers {
            ctrl: state.contains(KeyButMask::CONTROL),
            alt: state.contains(KeyButMask::MOD1),
            shift: state.contains(KeyButMask::SHIFT),
        };
        Some(Self { code, is_press, time, modifiers })
    }

    /// A key that is held is pressed again and again, either with no release or with one at the same instant.
    fn repeats(self, last: Self) -> bool {
        self.code == last.code && (last.is_press || last.time == self.time)
    }
}

pub(super) fn watch(event: &[u8], xinput: Option<u8>) {
    let Some(stroke) = Stroke::of(event, xinput) else { return };
    let is_repeat = LAST.lock().replace(stroke).is_some_and(|last| stroke.repeats(last));
    let settings = afterglow_settings::get();
    let mut shortcuts = [settings.hud_key, settings.screenshot_key].into_iter().flatten();
    if stroke.is_press && !is_repeat && shortcuts.any(|shortcut| shortcut.modifiers == stroke.modifiers) {
        let mut waiting = WAITING.lock();
        if waiting.len() < MOST_WAITING {
            waiting.push(stroke);
        }
    }
}

/// Acts on the shortcuts that have been pressed since the last call.
pub fn act(xcb: &XCBConnection) {
    let waiting = std::mem::take(&mut *WAITING.lock());
    for Stroke { code, modifiers, .. } in waiting {
        if let Some(key) = key_of(xcb, code) {
            shortcuts::press(Shortcut { modifiers, key });
        }
    }
}

fn key_of(xcb: &XCBConnection, code: Keycode) -> Option<Key> {
    let symbols = xcb.get_keyboard_mapping(code, 1).ok()?.reply().ok()?.keysyms;
    // On a French keyboard the digits need Shift, and on a Russian one the Latin letters are in a second layout.
    symbols.into_iter().find_map(|symbol| match symbol {
        KEYSYM_F1..=KEYSYM_F12 => Some(Key::Function((symbol - KEYSYM_F1) as u8 + 1)),
        _ => u8::try_from(symbol)
            .ok()
            .filter(u8::is_ascii_alphanumeric)
            .map(|it| Key::Character(it.to_ascii_lowercase())),
    })
}
