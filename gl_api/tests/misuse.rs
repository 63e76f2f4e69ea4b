//! Random calls with wrong enums, negative and huge sizes, NaNs and deleted names, on wgpu's `noop` back end.
//!
//! A panic or a wgpu validation error ends the process, as `AFTERGLOW_STRICT` is set. `MISUSE_SEEDS=100..200` runs
//! other seeds, and `MISUSE_TRACE=1` prints each call.

use std::collections::HashMap;
use std::ffi::{c_char, c_void};
use std::mem::{transmute, transmute_copy};
use std::ptr::NonNull;

use afterglow_gl_api::{proc_address, set_current};
use afterglow_registry::Registry;
use afterglow_renderer::Device;
use afterglow_state_tracker::objects::framebuffer::{Drawable, DrawableConfig};
use afterglow_state_tracker::state::Capability;
use afterglow_state_tracker::vertices::Primitive;
use afterglow_state_tracker::{Context, Enumerant, ErrorCode, Profile, consts};
use fastrand::Rng;
use glam::Vec4;

const CALLS: usize = 30_000;

static ATTACHMENTS: [u32; 64] = {
    let mut names = [consts::NONE; 64];
    (names[0], names[1], names[4]) = (consts::COLOR_ATTACHMENT0, consts::COLOR_ATTACHMENT1, consts::BACK_LEFT);
    names
};

/// An argument, in the low bytes.
type Word = u64;
type DebugProc = unsafe extern "system" fn();

struct Command {
    name: &'static str,
    /// Each parameter's C type, and how many pointers deep it is.
    params: &'static [(&'static str, usize)],
    call: unsafe fn(NonNull<c_void>, &[Word]),
}

unsafe fn cast<T>(word: &Word) -> T {
    // SAFETY: every parameter's type is at most a word, and `Arguments::any` makes valid values of it.
    unsafe { transmute_copy(word) }
}

#[allow(unused, clippy::all, clippy::undocumented_unsafe_blocks, reason = "generated")]
const COMMANDS: &[Command] = include!(concat!(env!("OUT_DIR"), "/harness.rs"));

/// What arguments are drawn from. Pointers lead to more than small counts can reach, as GL demands of any caller.
struct Arguments {
    rng: Rng,
    /// For each command, the enums of its parameters' groups and of what introduced it.
    enums: HashMap<&'static str, Vec<Vec<u32>>>,
    integers: Vec<u32>,
    floats: Vec<f32>,
    doubles: Vec<f64>,
    pointers: Vec<*const c_char>,
    room: Vec<u64>,
}

impl Arguments {
    const NUMBERS: [f32; 14] =
        [0.0, 0.0, 1.0, 1.0, 0.5, -1.0, 2.0, 7.3, 64.0, -0.25, 1e30, -1e-30, f32::NAN, f32::INFINITY];
    const SMALL: [i32; 16] = [0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 4, 8, 13, 32, -1];
    const HUGE: [i32; 6] = [255, 4097, 1 << 20, i32::MAX, i32::MIN, -70_000];

    fn new() -> Self {
        let (mut rng, length) = (Rng::with_seed(0), 1 << 20);
        let floats = Vec::from_iter((0..length).map(|_| Self::NUMBERS[rng.usize(..10)]));
        let source =
            c"uniform sampler2D a; uniform vec4 b; varying vec4 c; void main() { vec4 d = texture2D(a, c.xy) * b; }";
        Self {
            enums: likely_enums(),
            integers: (0..length).map(|_| rng.u32(..4)).collect(),
            doubles: floats.iter().map(|&float| float.into()).collect(),
            pointers: vec![source.as_ptr(); 64],
            room: vec![0; length],
            floats,
            rng,
        }
    }

    fn any(&mut self, command: &Command, at: usize) -> Word {
        let (rng, (ty, pointers)) = (&mut self.rng, command.params[at]);
        let pools = &self.enums[command.name];
        let enums =
            Some(&pools[at]).filter(|own| !own.is_empty() && rng.u8(..4) > 0).unwrap_or(&pools[pools.len() - 1]);
        let enumerant = rng.choice(enums).copied().unwrap_or(0).into();
        // Some later call would be bound to follow these past the end of the memory, or would rightly take minutes.
        let reaches =
            ["Draw", "Array", "Pointer", "PixelStore", "EvalMesh"].iter().any(|word| command.name.contains(word));
        let may_be_huge = !reaches && command.params.iter().all(|&(_, pointers)| pointers == 0);
        let number = Self::NUMBERS[rng.usize(..if reaches { 10 } else { Self::NUMBERS.len() })];
        let is_written = ["Get", "Gen", "Read", "Resident", "SelectBuffer", "FeedbackBuffer"]
            .iter()
            .any(|word| command.name.contains(word));
        let is_written = is_written && !command.name.starts_with("glTexGen") && !command.name.ends_with("Location");
        match (ty, pointers) {
            ("GLDEBUGPROC", _) => 0,
            (_, 1..) if rng.u8(..16) == 0 => rng.u64(..2) * rng.u64(..64),
            (_, 1..) if is_written => self.room.as_mut_ptr() as Word,
            ("GLchar", 2) => self.pointers.as_ptr() as Word,
            ("void", 2) => 0,
            ("void", 1) if rng.u8(..4) == 0 => rng.u64(..64),
            ("GLfloat", 1) => self.floats[rng.usize(..64)..].as_ptr() as Word,
            ("GLdouble", 1) => self.doubles[rng.usize(..64)..].as_ptr() as Word,
            ("GLenum", 1) if rng.bool() => ATTACHMENTS[rng.usize(..8)..].as_ptr() as Word,
            (_, 1..) => self.integers[rng.usize(..64)..].as_ptr() as Word,
            ("GLfloat", _) => number.to_bits().into(),
            ("GLdouble", _) => f64::from(number).to_bits(),
            ("GLenum", _) => enumerant,
            ("GLbitfield", _) => (rng.u32(..) & [!0, 0x4700, 0x3F][rng.usize(..3)]).into(),
            ("GLint" | "GLuint", _) if command.takes_enum_as_integer(at) && rng.bool() => enumerant,
            _ if may_be_huge && rng.u8(..8) == 0 => i64::from(Self::HUGE[rng.usize(..Self::HUGE.len())]) as Word,
            _ => i64::from(Self::SMALL[rng.usize(..Self::SMALL.len())]) as Word,
        }
    }
}

impl Command {
    fn takes_enum_as_integer(&self, at: usize) -> bool {
        let is_parameter = self.name.ends_with('i') && !self.name.contains("PixelStore");
        is_parameter || self.name.ends_with("ATI") || self.name.starts_with("glTexImage") && at == 2
    }
}

/// For each command, the enums in each parameter's group, and then those that came with the command.
fn likely_enums() -> HashMap<&'static str, Vec<Vec<u32>>> {
    let registry = Registry::load();
    let values: HashMap<_, _> = registry.enumerants.iter().map(|enumerant| (enumerant.name, enumerant.value)).collect();
    let pool =
        |names: Option<&Vec<&str>>| names.into_iter().flatten().filter_map(|name| values.get(name).copied()).collect();
    let pools = |command: &Command| {
        let own = registry.commands[command.name].params.iter().map(|param| registry.groups.get(param.group?));
        let origin = registry.requirements.iter().find(|requirement| requirement.commands.contains(&command.name));
        let companions = origin.map(|requirement| &requirement.enumerants);
        (command.name, own.chain([companions]).map(pool).collect())
    };
    COMMANDS.iter().map(pools).collect()
}

/// Calls a command, and returns the error that it raised.
fn call(gl: NonNull<Context>, command: &Command, words: &[Word]) -> Option<ErrorCode> {
    // SAFETY: the arguments keep GL's rules for pointers, and the context is not in use between calls.
    unsafe {
        (command.call)(proc_address(command.name).unwrap(), words);
        (*gl.as_ptr()).get_error().unwrap_or(Some(ErrorCode::InvalidOperation))
    }
}

fn with_context(samples: u32, run: impl FnOnce(NonNull<Context>)) {
    let config = DrawableConfig { samples, ..DrawableConfig::FULL };
    let device = Device::noop().unwrap();
    let (mut gl, drawable) =
        (afterglow_process::new_context(&device, None, Profile::OpenGl), Drawable::offscreen(config, [24, 20]));
    gl.bind_drawables(Some(drawable.clone()), Some(drawable));
    let pointer = NonNull::from(&mut gl);
    // SAFETY: the context outlives its time as the current one, and is reached only through `pointer` meanwhile.
    unsafe {
        set_current(Some(pointer));
        run(pointer);
        set_current(None);
    }
    drop(gl);
    device.wait_idle();
}

/// Draws in whatever state the calls have left, and now and then undoes what would refuse every draw.
fn draw(gl: &mut Context, rng: &mut Rng) {
    let programs = [Capability::VertexProgram, Capability::FragmentProgram, Capability::FragmentShaderAti];
    match rng.u8(..12) {
        0 => _ = gl.bind_framebuffer(Enumerant::parse(consts::FRAMEBUFFER).unwrap(), 0),
        1 | 2 => programs.into_iter().for_each(|program| _ = gl.disable(program)),
        3 => _ = gl.render_mode(Enumerant::parse(consts::RENDER).unwrap()),
        4 => _ = (gl.load_identity(), gl.viewport(0, 0, 24, 20), gl.window_pos(Vec4::new(3.0, 3.0, 0.5, 1.0))),
        _ => _ = gl.enable(Capability::ALL[rng.usize(..Capability::ALL.len())]),
    }
    _ = gl.begin(Primitive::ALL[rng.usize(..Primitive::ALL.len())]);
    for _ in 0..4 {
        _ = gl.vertex(Vec4::new(rng.f32() * 3.0 - 1.5, rng.f32() * 3.0 - 1.5, rng.f32(), 1.0));
    }
    _ = gl.end();
}

#[test]
fn program_text_in_the_first_page_is_refused() {
    let command = COMMANDS.iter().find(|command| command.name == "glProgramStringARB").unwrap();
    let words = [consts::FRAGMENT_PROGRAM_ARB, consts::PROGRAM_FORMAT_ASCII_ARB, 1, 11].map(Word::from);
    with_context(0, |gl| assert_eq!(call(gl, command, &words), Some(ErrorCode::InvalidValue)));
}

#[test]
fn random_calls_never_panic() {
    env_logger::init();
    let seeds = std::env::var("MISUSE_SEEDS").unwrap_or("0..2".into());
    let (first, last) = seeds.split_once("..").expect("MISUSE_SEEDS is a range");
    let (mut arguments, trace) = (Arguments::new(), std::env::var_os("MISUSE_TRACE").is_some());
    let closers = ["glEnd", "glEndList", "glEndFragmentShaderATI"]
        .map(|name| COMMANDS.iter().position(|it| it.name == name).unwrap());
    // Without the many spellings of a few commands, the rest get more turns.
    let is_spelling = |name: &str| {
        name.ends_with(['d', 's', 'b']) && name.contains(['1', '2', '3', '4'])
            || name.ends_with("dv")
            || name.ends_with("sv")
    };
    let common = Vec::from_iter((0..COMMANDS.len()).filter(|&at| !is_spelling(COMMANDS[at].name)));
    for seed in first.parse::<u64>().unwrap()..last.parse().unwrap() {
        arguments.rng = Rng::with_seed(seed);
        // Random enums are hardly ever all accepted, so most calls vary arguments that were.
        let mut accepted = vec![Vec::<Vec<Word>>::new(); COMMANDS.len()];
        with_context(if seed % 4 == 1 { 4 } else { 0 }, |gl| {
            for _ in 0..CALLS {
                let rng = &mut arguments.rng;
                if rng.u8(..40) == 0 {
                    // SAFETY: no call is under way.
                    draw(unsafe { &mut *gl.as_ptr() }, rng);
                }
                let at = match rng.u8(..10) {
                    0 | 1 => closers[rng.usize(..closers.len())],
                    2 => rng.usize(..COMMANDS.len()),
                    _ => common[rng.usize(..common.len())],
                };
                let command = &COMMANDS[at];
                for _attempt in 0..8 {
                    let old = arguments.rng.choice(&accepted[at]).cloned();
                    let words = Vec::from_iter((0..command.params.len()).map(|nth| match &old {
                        Some(old) if arguments.rng.usize(..command.params.len()) > 1 => old[nth],
                        _ => arguments.any(command, nth),
                    }));
                    if trace {
                        eprintln!("{seed}: {}{words:x?}", command.name);
                    }
                    match call(gl, command, &words) {
                        None => {
                            accepted[at].push(words);
                            break;
                        }
                        Some(ErrorCode::InvalidEnum | ErrorCode::InvalidValue) => {}
                        Some(_) => break,
                    }
                }
            }
        });
        let reached = accepted.iter().filter(|calls| !calls.is_empty()).count();
        assert!(reached > COMMANDS.len() * 3 / 4, "seed {seed} got only {reached} commands accepted");
    }
}
