//! What it is about a program's file that would keep Afterglow from it.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// How a 32-bit executable starts.
const ELF_32: [u8; 5] = *b"\x7fELF\x01";

/// A program that names a library which starts like one of these draws with OpenGL, or may.
const GRAPHICS_LIBRARIES: [&[u8]; 8] =
    [b"libGL", b"libEGL", b"libOpenGL", b"libSDL", b"libglut", b"libglfw", b"libsfml", b"liballeg"];

pub fn is_32_bit(program: &Path) -> bool {
    let mut start = [0; ELF_32.len()];
    program.is_file() && File::open(program).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == ELF_32
}

/// Whether it is a game that would change its user or its group. The loader would then ignore the variables that select
/// Afterglow, as it must. A tool such as `sudo` is not one, and keeps its privilege.
pub fn is_privileged_game(program: &Path) -> bool {
    let Ok(metadata) = program.metadata() else { return false };
    // SAFETY: these only return numbers.
    let [user, group] = unsafe { [libc::getuid(), libc::getgid()] };
    let changes_user = metadata.mode() & libc::S_ISUID != 0 && metadata.uid() != user;
    let changes_group = metadata.mode() & libc::S_ISGID != 0 && metadata.gid() != group;
    metadata.is_file() && (changes_user || changes_group) && is_game(program)
}

fn is_game(program: &Path) -> bool {
    let is_among_games = program.canonicalize().is_ok_and(|path| path.iter().any(|part| part == "games"));
    let names = |code: &[u8], library: &[u8]| code.windows(library.len()).any(|bytes| bytes == library);
    is_among_games || fs::read(program).is_ok_and(|code| GRAPHICS_LIBRARIES.iter().any(|library| names(&code, library)))
}
