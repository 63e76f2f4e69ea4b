//! Random programs give the same results on the GPU as in the interpreter.
//!
//! A GPU may round as it likes, and `FLR` or `SGE` turns the least difference into a large one. So each instruction is
//! followed by code that snaps its result to a sixteenth between -8 and 8, where sums and products are exact and a
//! value fits a byte. An input is left out if moving the point where snapping rounds changes the interpreter's answer.

use std::cell::{Cell, RefCell};

use afterglow_shader::assembly::{Assembly, Generation, Opcode, Operands, header};
use afterglow_shader::interpret::evaluate;
use afterglow_shader::ir::{Input, Lookup, Output, Program};
use afterglow_shader::{Attribute, Stage, StateVar, Varying};
use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::program::assembly::ProgramTarget;
use afterglow_state_tracker::pixel::{Encoding, Extent, Pixels, PixelsMut};
use afterglow_state_tracker::{AnyEnum, Result};
use glam::{Vec2, Vec4, Vec4Swizzles};
use proptest::array::{uniform, uniform4};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::assembly::load;
use crate::harness::{Gl, SIZE, named};

/// Each program runs on this many inputs, a column of pixels for each.
const LANES: usize = SIZE as usize;
/// A row of pixels shows each temporary.
const TEMPORARIES: usize = 4;
const ENV: usize = 8;
/// What snapping adds before it floors. No exact product lands within the margin of it.
const ROUNDING: f32 = 0.53;
const MARGIN: f32 = 0.01;
const TEXELS: [[u8; 4]; 4] = [[0, 51, 102, 255], [204, 17, 0, 68], [255, 153, 34, 0], [85, 238, 170, 119]];
/// What a killed fragment leaves.
const KILLED: [u8; 4] = [0; 4];

/// The language that programs are written in: ARB's own, or that with NVIDIA's last option.
#[derive(Clone, Copy)]
struct Language {
    stage: Stage,
    generation: Generation,
}

impl Language {
    fn has_options(self) -> bool {
        self.generation != Generation::Arb
    }

    fn start(self) -> String {
        let (option, start) = match self.stage {
            Stage::Vertex => {
                ("NV_vertex_program3", "OPTION ARB_position_invariant; ADDRESS address; ARL address.x, 0.x;")
            }
            Stage::Fragment => ("NV_fragment_program2", ""),
        };
        let option = if self.has_options() { format!("OPTION {option};") } else { String::new() };
        format!("{} {option} {start}", header(self.stage))
    }

    /// All that compute a value. The interpreter runs one fragment, so it has no derivatives. The control flow is put
    /// around other instructions, and each unpacking instruction is tested with the one that packs for it.
    fn opcodes(self) -> Vec<Opcode> {
        use Opcode::*;
        let is_offered = |opcode: &Opcode| opcode.since(self.stage).is_some_and(|since| since <= self.generation);
        let is_alone =
            |opcode: &Opcode| !opcode.is_flow() && !matches!(opcode, Ddx | Ddy | Pk2h | Pk2us | Pk4b | Pk4ub);
        Opcode::ALL.iter().copied().filter(is_offered).filter(is_alone).collect()
    }
}

fn number() -> impl Strategy<Value = f32> + Clone {
    (-40i8..40).prop_map(|sixteenths| f32::from(sixteenths) / 16.0)
}

fn vector() -> impl Strategy<Value = Vec4> + Clone {
    uniform4(number()).prop_map(Vec4::from)
}

fn temporary() -> impl Strategy<Value = String> {
    (0..TEMPORARIES).prop_map(|n| format!("t{n}"))
}

fn register(stage: Stage) -> impl Strategy<Value = String> {
    let element = move |n| match stage {
        Stage::Vertex => format!("table[address.x + {}]", 8 + n),
        Stage::Fragment => format!("table[{n}]"),
    };
    prop_oneof![
        6 => temporary(),
        1 => (0..3).prop_map(element),
        1 => (0..ENV).prop_map(|n| format!("program.env[{n}]")),
        1 => vector().prop_map(|v| format!("{{{}, {}, {}, {}}}", v.x, v.y, v.z, v.w)),
    ]
}

fn sign() -> impl Strategy<Value = &'static str> {
    select(&["", "+", "-"][..])
}

fn component() -> impl Strategy<Value = &'static str> {
    select(&["x", "y", "z", "w"][..])
}

/// A test of the condition code, such as `GT.xxyw`.
fn condition() -> impl Strategy<Value = String> {
    let test = select(&["EQ", "NE", "LT", "LE", "GT", "GE", "TR", "FL"][..]);
    (test, uniform4(component())).prop_map(|(test, swizzle)| format!("{test}.{}", swizzle.concat()))
}

fn operand(language: Language, opcode: Opcode) -> impl Strategy<Value = String> {
    let bar = if language.has_options() { select(&["", "", "|"][..]).boxed() } else { Just("").boxed() };
    let swizzle = match opcode.operands() {
        Operands::Scalars(_) => component().prop_map(|c| format!(".{c}")).boxed(),
        _ => prop_oneof![
            Just(String::new()),
            component().prop_map(|c| format!(".{c}")),
            uniform4(component()).prop_map(|c| format!(".{}", c.concat())),
        ]
        .boxed(),
    };
    (sign(), bar, register(language.stage), swizzle)
        .prop_map(|(sign, bar, register, swizzle)| format!("{sign}{bar}{register}{swizzle}{bar}"))
}

fn snap(t: &str) -> String {
    format!("MAD {t}, {t}, 16, rounding; FLR {t}, {t}; MUL {t}, {t}, 0.0625; MAX {t}, {t}, -8; MIN {t}, {t}, 7.9375;")
}

/// One instruction, after whatever keeps its operands where its result is defined.
fn instruction(language: Language, opcode: Opcode) -> impl Strategy<Value = String> {
    let suffix = select(match (language.stage, language.has_options()) {
        (Stage::Vertex, false) => &[""][..],
        (Stage::Fragment, true) => &["", "", "_SAT", "_SSAT"],
        _ => &["", "", "_SAT"],
    });
    let mask = subsequence(vec!["x", "y", "z", "w"], 1..=4).prop_map(|mask| mask.concat());
    let masking = prop_oneof![Just(String::new()), condition().prop_map(|condition| format!(" ({condition})"))];
    let mask = if language.has_options() {
        (mask, masking).prop_map(|(mask, test)| mask + &test).boxed()
    } else {
        mask.boxed()
    };
    let selector = (sign(), select(&["x", "y", "z", "w", "0", "1"][..])).prop_map(|(sign, c)| format!("{sign}{c}"));
    let extended = (register(language.stage), uniform4(selector))
        .prop_map(|(register, c)| format!("{register}, {}", c.join(", ")));
    let operands = uniform::<_, 3>(operand(language, opcode));
    (suffix, temporary(), mask, operands, sign(), extended).prop_map(
        move |(suffix, t, mask, operands, sign, extended)| {
            let [a, b, _] = &operands;
            let positive = format!("ABS s, {a}; ADD s, s, 0.0625;");
            let (before, operands) = match (opcode, opcode.operands()) {
                (Opcode::Arl, _) => return format!("ARL address.x, {a};"),
                (Opcode::Arr, _) => return format!("ARR address.x, {a};"),
                (Opcode::Ara, _) => return format!("MUL s, {a}, 0.25; ARL address, s; ARA address.xy, address;"),
                (Opcode::Div, _) => (positive, format!("{b}, {sign}s.y")),
                (Opcode::Nrm, _) => (positive, format!("{sign}s")),
                (Opcode::Rfl, _) => return format!("{positive} RFL {t}.xyz, s, {b}; {}", snap(&t)),
                (Opcode::Up2h | Opcode::Up2us | Opcode::Up4b | Opcode::Up4ub, _) => {
                    // The offset keeps the operand from lying halfway between two packed numbers.
                    let pack = opcode.name().replace("UP", "PK");
                    (format!("ADD s, {a}, 0.001; {pack} s, s;"), "s.x".into())
                }
                (Opcode::Txd, _) => (format!("ADD s, {a}, 0.03125;"), "s, 0, 0, texture[0], 2D".into()),
                (Opcode::Kil, _) => return format!("ADD s, {a}, 1.5; KIL s;"),
                (Opcode::Lg2, _) => (positive, "s.y".into()),
                (Opcode::Pow, _) => (positive, format!("s.z, {b}")),
                (Opcode::Log | Opcode::Rcc | Opcode::Rcp | Opcode::Rsq, _) => (positive, format!("{sign}s.w")),
                (Opcode::Lit, _) => (format!("MOV s, {a}; ABS s.w, s;"), "s".into()),
                (_, Operands::Lookup(_)) => (format!("ADD s, {a}, 0.03125; MOV s.w, 2;"), "s, texture[0], 2D".into()),
                (_, Operands::ExtendedSwizzle) => (String::new(), extended),
                (_, Operands::Vectors(count) | Operands::Scalars(count)) => {
                    (String::new(), operands[..count].join(", "))
                }
                (_, operands) => unreachable!("no other instruction takes {operands:?}"),
            };
            format!("{before} {}{suffix} {t}.{mask}, {operands}; {}", opcode.name(), snap(&t))
        },
    )
}

/// Sets the condition code from a difference of snapped values, which is exact.
fn comparison() -> impl Strategy<Value = String> {
    (temporary(), temporary()).prop_map(|(a, b)| format!("SUBC s, {a}, {b}.yzwx;"))
}

/// `body` under each kind of control flow. A label has `@` where its number will be.
fn controlled(stage: Stage, body: String, condition: &str) -> Vec<String> {
    let subroutine = format!("CAL call@ ({condition}); BRA done@; call@: {body} RET ({condition}); {body} RET; done@:");
    match stage {
        Stage::Vertex => vec![
            format!("BRA skip@ ({condition}); {body} skip@:"),
            format!(
                "MOV count, 3; BRA middle@ ({condition}); top@: {body} middle@: SUBC count, count, 1; BRA top@ (GT.x);"
            ),
            format!("PUSHA address; {body} POPA address;"),
            subroutine,
            body,
        ],
        Stage::Fragment => vec![
            format!("IF {condition}; {body} ELSE; MOV t0, t1; ENDIF;"),
            format!("REP 3; {body} SUBC s, t0, t1; BRK ({condition}); ENDREP;"),
            format!("LOOP {{2, 1, 2}}; {body} ADD t2, t2, fragment.texcoord[A0.x]; {} ENDLOOP;", snap("t2")),
            body,
        ],
    }
}

/// An instruction. Where the language has conditions and control flow, it is under some.
fn step(language: Language, opcode: Opcode) -> BoxedStrategy<String> {
    let instruction = instruction(language, opcode);
    if !language.has_options() {
        return instruction.boxed();
    }
    let control = move |(comparison, instruction, condition): (String, String, String)| {
        select(controlled(language.stage, instruction, &condition)).prop_map(move |step| format!("{comparison} {step}"))
    };
    (comparison(), instruction, condition()).prop_flat_map(control).boxed()
}

/// A program that has `opcode` among its instructions, and shows the temporary that `program.local[1]` picks.
fn program(language: Language, opcode: Opcode) -> impl Strategy<Value = String> {
    let others = |count| {
        prop::collection::vec(select(language.opcodes()).prop_flat_map(move |each| step(language, each)), count)
    };
    let literals = uniform::<_, 12>(number()).prop_map(|numbers| numbers.map(|n| n.to_string()).join(", "));
    (literals, others(0..12), step(language, opcode), others(0..3)).prop_map(move |(literals, before, own, after)| {
        let input = if language.stage == Stage::Vertex { "vertex" } else { "fragment" };
        let inputs = (0..TEMPORARIES).map(|n| format!("MOV t{n}, {input}.texcoord[{n}]; {}", snap(&format!("t{n}"))));
        let steps = inputs.chain(before).chain([own]).chain(after);
        let body: Vec<_> = steps.enumerate().map(|(n, step)| step.replace('@', &n.to_string())).collect();
        format!(
            "{}
             TEMP t0, t1, t2, t3, s, count;
             PARAM rounding = program.local[0];
             PARAM pick = program.local[1];
             PARAM table[] = {{ program.env[0..{}], {literals} }};
             {}
             MUL s, t0, pick.x; MAD s, t1, pick.y, s; MAD s, t2, pick.z, s; MAD s, t3, pick.w, s;
             MAD s, s, 16, 128; MUL result.color, s, {};
             END",
            language.start(),
            ENV - 1,
            body.join("\n"),
            1.0 / 255.0,
        )
    })
}

#[derive(Debug)]
struct Case {
    text: String,
    env: [Vec4; ENV],
    inputs: [[Vec4; TEMPORARIES]; LANES],
}

impl Case {
    fn interpret(&self, program: &Program, lane: usize, row: usize, rounding: f32) -> [u8; 4] {
        let state = |state| match state {
            StateVar::Env(_, n) => self.env[usize::from(n)],
            StateVar::Local(_, 0) => Vec4::splat(rounding),
            StateVar::Local(..) => Vec4::AXES[row],
            _ => Vec4::ZERO,
        };
        let input = |input| match input {
            Input::Attribute(Attribute::TexCoord(n)) | Input::Varying(Varying::TexCoord(n)) => {
                self.inputs[lane].get(usize::from(n)).copied().unwrap_or(Vec4::W)
            }
            _ => Vec4::ZERO,
        };
        let mut sample = |lookup: &Lookup<Vec4>| {
            let at: Vec2 = lookup.coordinates.xy() / lookup.projector.map_or(1.0, |projector| projector.x);
            let texel = (2.0 * at.fract_gl()).as_usizevec2();
            Vec4::from(TEXELS[2 * texel.y + texel.x].map(f32::from)) / 255.0
        };
        let Some(outputs) = evaluate(program, state, input, &mut sample) else { return KILLED };
        let color = outputs.get(&Output::Color).unwrap_or_else(|| &outputs[&Output::Varying(Varying::Color)]);
        (color * 255.0).round().as_u8vec4().into()
    }

    fn draw(&self, gl: &mut Gl, stage: Stage) -> Result<[[[u8; 4]; LANES]; TEMPORARIES]> {
        gl.fill([0.0; 4]);
        let stage = if stage == Stage::Vertex { ProgramTarget::Vertex } else { ProgramTarget::Fragment };
        load(gl, stage, &self.text);
        gl.program_env_parameters(stage, 0, &self.env.map(Vec4::into))?;
        gl.program_local_parameter(stage, 0, Vec4::splat(ROUNDING))?;
        for (y, pick) in (0u8..).map(f32::from).zip(Vec4::AXES) {
            gl.program_local_parameter(stage, 1, pick)?;
            for (x, inputs) in (0u8..).map(f32::from).zip(self.inputs) {
                for (unit, input) in (TEXTURE0..).zip(inputs) {
                    gl.multi_tex_coord(named(unit), input)?;
                }
                gl.rect(x, y, x + 1.0, y + 1.0)?;
            }
        }
        let mut pixels = [[[0; 4]; LANES]; TEMPORARIES];
        let extent = Extent::new(SIZE, TEMPORARIES as u32, 1);
        gl.read_pixels(0, 0, PixelsMut::new(Encoding::RGBA8, extent, Sink::new(&mut pixels)))?;
        Ok(pixels)
    }
}

fn agree(stage: Stage, generation: Generation) -> Result {
    let language = Language { stage, generation };
    let mut gl = Gl::new();
    gl.use_window_coordinates();
    gl.tex_image(
        named(TEXTURE_2D),
        0,
        named(RGBA8),
        0,
        &Pixels::new(Encoding::RGBA8, Extent::new(2, 2, 1), Source::new(&TEXELS)),
    )?;
    for filter in [TEXTURE_MIN_FILTER, TEXTURE_MAG_FILTER] {
        gl.tex_parameter(named(TEXTURE_2D), named(filter), AnyEnum(NEAREST).into())?;
    }

    let gl = RefCell::new(gl);
    let (compared, left_out) = (Cell::new(0), Cell::new(0));
    for (seed, opcode) in (0..).zip(language.opcodes()) {
        let cases = (program(language, opcode), uniform(vector()), uniform(uniform(vector())));
        let config =
            Config { cases: 2, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() };
        let outcome = TestRunner::new(config).run(&cases, |(text, env, inputs)| {
            let case = Case { text, env, inputs };
            let program = Assembly::parse(stage, case.text.as_bytes())?.translate();
            let drawn = case.draw(&mut gl.borrow_mut(), stage)?;
            for lane in 0..LANES {
                let column = |rounding| std::array::from_fn(|row| case.interpret(&program, lane, row, rounding));
                let [low, expected, high]: [[_; TEMPORARIES]; 3] =
                    [-MARGIN, 0.0, MARGIN].map(|shift| column(ROUNDING + shift));
                if low == expected && high == expected {
                    prop_assert_eq!(drawn.map(|row| row[lane]), expected, "lane {} of\n{}", lane, case.text);
                    compared.update(|count| count + 1);
                } else {
                    left_out.update(|count| count + 1);
                }
            }
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{opcode:?}: {failure}"));
    }
    assert!(compared.get() > 9 * left_out.get(), "{left_out:?} inputs were left out, and only {compared:?} compared");
    Ok(())
}

#[test]
fn vertex_programs_agree() -> Result {
    agree(Stage::Vertex, Generation::Arb)
}

#[test]
fn fragment_programs_agree() -> Result {
    agree(Stage::Fragment, Generation::Arb)
}

#[test]
fn vertex_programs_with_nvidias_options_agree() -> Result {
    agree(Stage::Vertex, Generation::Nv40)
}

#[test]
fn fragment_programs_with_nvidias_options_agree() -> Result {
    agree(Stage::Fragment, Generation::Nv40)
}
