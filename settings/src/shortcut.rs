//! A key with its modifiers, such as `ctrl+shift+f12`.

use std::fmt;

/// A key, by what is printed on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// F1 to F12.
    Function(u8),
    /// A small letter or a digit, in ASCII.
    Character(u8),
}

/// Which modifier keys are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Either Ctrl key.
    pub ctrl: bool,
    /// The Alt key.
    pub alt: bool,
    /// Either Shift key.
    pub shift: bool,
}

/// A key that is pressed while exactly these modifiers are held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcut {
    /// What is held.
    pub modifiers: Modifiers,
    /// What is pressed.
    pub key: Key,
}

impl Shortcut {
    /// Reads names in small letters, divided by `+`, of which the key's is last.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let mut parts = text.split('+').map(str::trim);
        let key = match parts.next_back()? {
            name if let [character] = *name.as_bytes() => {
                character.is_ascii_alphanumeric().then_some(Key::Character(character))?
            }
            name => Key::Function(name.strip_prefix('f')?.parse().ok().filter(|number| (1..=12).contains(number))?),
        };
        let mut modifiers = Modifiers::default();
        for part in parts {
            match part {
                "ctrl" | "control" => modifiers.ctrl = true,
                "alt" => modifiers.alt = true,
                "shift" => modifiers.shift = true,
                _ => return None,
            }
        }
        Some(Self { modifiers, key })
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Modifiers { ctrl, alt, shift } = self.modifiers;
        for (is_held, name) in [(ctrl, "ctrl+"), (alt, "alt+"), (shift, "shift+")] {
            f.write_str(if is_held { name } else { "" })?;
        }
        match self.key {
            Key::Function(number) => write!(f, "f{number}"),
            Key::Character(character) => write!(f, "{}", char::from(character)),
        }
    }
}
