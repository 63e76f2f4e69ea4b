//! What a program is told of the driver, which a player may change for a game that judges drivers by their strings.

use super::Profile;

/// The extensions, a line each, under their years. They are oldest first, for the programs that keep only the start
/// of the string.
const EXTENSIONS: &str = include_str!("../../extensions.txt");

/// The same for OpenGL ES 1.1, with its core additions.
const ES1_EXTENSIONS: &str = include_str!("../../extensions-es1.txt");
/// The same for OpenGL ES 2.0.
const ES2_EXTENSIONS: &str = include_str!("../../extensions-es2.txt");

/// How the strings of `glGetString` differ from Afterglow's own. By default they do not.
#[derive(Clone, Debug, Default)]
pub struct Identity {
    /// `GL_VENDOR`.
    pub vendor: Option<String>,
    /// `GL_RENDERER`.
    pub renderer: Option<String>,
    /// `GL_VERSION`.
    pub version: Option<String>,
    /// Extensions of later years are left out of the extension string, which old games copy to a small buffer.
    pub extension_year: Option<u32>,
    /// The extensions that are left out, in any letter case. A `*` at the end of one stands for any ending.
    pub hidden_extensions: Vec<String>,
    /// The extensions that are listed whatever else is said.
    pub added_extensions: Vec<String>,
}

impl Identity {
    /// The extensions that Afterglow has for `profile`, up to the end of `last_year`.
    pub fn own_extensions(profile: Profile, last_year: Option<u32>) -> impl Iterator<Item = &'static str> {
        let list = match profile {
            Profile::OpenGl => EXTENSIONS,
            Profile::OpenGlEs1 => ES1_EXTENSIONS,
            Profile::OpenGlEs2 => ES2_EXTENSIONS,
        };
        let is_too_late =
            move |line: &str| line.parse::<u32>().ok().zip(last_year).is_some_and(|(year, last)| year > last);
        list.lines().take_while(move |line| !is_too_late(line)).filter(|line| line.starts_with("GL_"))
    }

    /// Whether the extension called `name` is kept from the program.
    pub fn hides(&self, name: &str) -> bool {
        let matches = |pattern: &String| match pattern.strip_suffix('*') {
            Some(start) => name.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start)),
            None => name.eq_ignore_ascii_case(pattern),
        };
        self.hidden_extensions.iter().any(matches) && !self.adds(name)
    }

    /// Whether the extension called `name` is one of the added ones.
    pub fn adds(&self, name: &str) -> bool {
        self.added_extensions.iter().any(|added| added.eq_ignore_ascii_case(name))
    }

    /// An extension string of `own`, less the hidden names, and then the added ones that start with `prefix`.
    pub fn extension_string(&self, own: impl Iterator<Item = &'static str>, prefix: &str) -> String {
        let mut names: Vec<&str> = own.filter(|name| !self.hides(name)).collect();
        for added in self.added_extensions.iter().filter(|name| name.to_uppercase().starts_with(prefix)) {
            // A game looks for the name in its proper letter case.
            let known = Self::own_extensions(Profile::OpenGl, None).find(|own| own.eq_ignore_ascii_case(added));
            if !names.iter().any(|name| name.eq_ignore_ascii_case(added)) {
                names.push(known.unwrap_or(added));
            }
        }
        // The last name is followed by a space too, because some programs search for a name with a space after it.
        names.into_iter().flat_map(|name| [name, " "]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn length_up_to(year: Option<u32>) -> usize {
        Identity::default().extension_string(Identity::own_extensions(Profile::OpenGl, year), "GL_").len()
    }

    /// Quake II and its descendants print it through a buffer of 4,096 bytes, and GLQuake through one of 1,024.
    #[test]
    fn the_extension_string_fits_the_buffers_of_old_games() {
        let room_for_wgl = 100;
        assert!(length_up_to(None) + room_for_wgl < 4000);
        assert!(length_up_to(Some(1998)) + room_for_wgl < 1024);
    }
}
