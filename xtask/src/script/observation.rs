//! What a driver gives back, and its form on the pipe from a player.

use std::io::{BufRead, Write};

use anyhow::{Context, Result, bail};

/// The type of an array's elements.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Element(u32);

macro_rules! elements {
    ($($name:ident = $value:literal: $ty:ty, $($c:literal)|+;)*) => {
        impl Element {
            $(pub const $name: Self = Self($value);)*

            pub fn from_gl(value: u32) -> Result<Self> {
                match value {
                    $($value => Ok(Self::$name),)*
                    _ => bail!("{value:#x} is not a type"),
                }
            }

            pub fn from_c(name: &str) -> Option<Self> {
                match name {
                    $($($c)|+ => Some(Self::$name),)*
                    _ => None,
                }
            }

            pub fn size(self) -> usize {
                match self.0 {
                    $($value => size_of::<$ty>(),)*
                    _ => unreachable!(),
                }
            }

            /// The number that stands for 1 in a colour or a depth.
            pub fn one(self) -> f64 {
                match self.0 {
                    _ if self.is_real() => 1.0,
                    $($value => <$ty>::MAX as f64,)*
                    _ => unreachable!(),
                }
            }

            pub fn encode(self, value: f64, bytes: &mut Vec<u8>) {
                match self.0 {
                    $($value => bytes.extend_from_slice(&(value as $ty).to_ne_bytes()),)*
                    _ => unreachable!(),
                }
            }

            fn decode(self, bytes: &[u8]) -> Vec<f64> {
                match self.0 {
                    $($value => bytes.as_chunks().0.iter().map(|&bytes| <$ty>::from_ne_bytes(bytes).into()).collect(),)*
                    _ => unreachable!(),
                }
            }
        }
    };
}

elements! {
    BYTE = 0x1400: i8, "GLbyte";
    UNSIGNED_BYTE = 0x1401: u8, "GLubyte" | "GLboolean";
    SHORT = 0x1402: i16, "GLshort";
    UNSIGNED_SHORT = 0x1403: u16, "GLushort";
    INT = 0x1404: i32, "GLint" | "GLsizei";
    UNSIGNED_INT = 0x1405: u32, "GLuint" | "GLenum";
    FLOAT = 0x1406: f32, "GLfloat" | "GLclampf";
    DOUBLE = 0x140A: f64, "GLdouble";
}

impl Element {
    pub fn is_real(self) -> bool {
        self == Self::FLOAT || self == Self::DOUBLE
    }
}

/// What a result means, which decides how closely two drivers must agree on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Exact,
    Real,
    Color,
    Depth,
    /// The red of a square picture of lines, which add up in it.
    Lines,
}

impl Quantity {
    const NAMES: [(Self, &str); 5] = [
        (Self::Exact, "exact"),
        (Self::Real, "real"),
        (Self::Color, "color"),
        (Self::Depth, "depth"),
        (Self::Lines, "lines"),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }
}

/// An array of results.
#[derive(Clone, Debug, PartialEq)]
pub struct Observation {
    /// The number of the step, from 0.
    pub step: usize,
    /// The call that gave it, as the script has it.
    pub call: String,
    pub quantity: Quantity,
    pub element: Element,
    pub bytes: Vec<u8>,
}

impl Observation {
    /// The call with which each step ends.
    pub const ERROR: &str = "glGetError()";
    /// The call that gives the player's [`Usage`](super::Usage).
    pub const USAGE: &str = "usage()";

    pub fn values(&self) -> Vec<f64> {
        self.element.decode(&self.bytes)
    }

    pub fn is_zero(&self) -> bool {
        self.bytes.iter().all(|&byte| byte == 0)
    }

    /// Writes all that a script observed.
    pub fn write(observations: &[Self], pipe: &mut impl Write) -> Result<()> {
        for Self { step, call, quantity, element, bytes } in observations {
            let quantity = Quantity::NAMES[*quantity as usize].1;
            writeln!(pipe, "{step} {quantity} {} {} {call}", element.0, bytes.len())?;
            pipe.write_all(bytes)?;
        }
        writeln!(pipe)?;
        Ok(pipe.flush()?)
    }

    /// Reads what one [`Self::write`] wrote.
    pub fn read(pipe: &mut impl BufRead) -> Result<Vec<Self>> {
        let mut observations = Vec::new();
        loop {
            let mut line = String::new();
            pipe.read_line(&mut line)?;
            if line == "\n" {
                return Ok(observations);
            }
            let [step, quantity, element, length, call] = Vec::from_iter(line.trim_end().splitn(5, ' '))[..] else {
                bail!("the player's answer is cut short");
            };
            let mut bytes = vec![0; length.parse()?];
            pipe.read_exact(&mut bytes)?;
            let quantity = Quantity::named(quantity).context("no such quantity")?;
            let element = element.parse()?;
            let step = step.parse()?;
            let element = Element::from_gl(element)?;
            observations.push(Self { step, call: call.into(), quantity, element, bytes });
        }
    }
}
