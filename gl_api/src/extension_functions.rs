//! Which extension each function comes from, for every extension in the registry.

/// A line for each [`ExtensionFunction`]. It is one string, because a table would need thousands of relocations.
const TABLE: &str = include_str!(concat!(env!("OUT_DIR"), "/extension_functions.txt"));

/// A function as one extension has it.
#[derive(Clone, Copy, Debug)]
pub struct ExtensionFunction {
    /// Its name.
    pub name: &'static str,
    /// The extension's name.
    pub extension: &'static str,
    /// The function that it is another spelling of, or its own name.
    pub canonical: &'static str,
    /// How many words its arguments take on 32-bit x86.
    pub stack_words: usize,
}

/// All of them. A function that several extensions have comes once for each.
pub fn extension_functions() -> impl Iterator<Item = ExtensionFunction> {
    TABLE.lines().filter_map(|line| {
        let mut fields = line.split(' ');
        Some(ExtensionFunction {
            name: fields.next()?,
            extension: fields.next()?,
            canonical: fields.next()?,
            stack_words: fields.next()?.parse().ok()?,
        })
    })
}
