//! The examples, compiled for Mesa's llvmpipe in place of Afterglow: `EXAMPLE=gears on_llvmpipe --png FILE`.
//!
//! This crate calls itself `afterglow`, so the examples' own sources find a `Context` here that makes C calls. The real
//! crate's helpers and its runner are compiled again, against that. The tests and `cargo xtask gallery` compare its pictures with the references.

#![allow(missing_docs, reason = "it mirrors the real crate")]

extern crate afterglow as real;
extern crate self as afterglow;

#[macro_use]
mod egl;
mod context;
#[path = "../../src/glu/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the examples do not use all of it")]
pub mod glu;
#[path = "../../src/image_crate.rs"]
#[allow(dead_code, reason = "the examples do not use all of it")]
mod image_crate;
#[path = "../../src/runner/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the examples do not use all of it")]
pub mod runner;

pub use context::Context;
pub use real::*;

macro_rules! examples {
    ($($name:ident = $path:literal,)*) => {
        #[path = "../../examples"]
        mod examples {
            $(#[path = $path] pub mod $name;)*
        }

        fn main() -> runner::Result {
            match std::env::var("EXAMPLE")?.as_str() {
                $(stringify!($name) => examples::$name::main(),)*
                unknown => Err(format!("{unknown} is not listed in {}", file!()).into()),
            }
        }
    };
}

examples! {
    bump = "bump.rs",
    environment_maps = "environment_maps.rs",
    evaluator = "evaluator.rs",
    gears = "gears.rs",
    glow = "glow.rs",
    glsl = "glsl.rs",
    inside_wgpu = "inside_wgpu.rs",
    light_maps = "light_maps.rs",
    particles = "particles.rs",
    picking = "picking.rs",
    shapes = "shapes.rs",
    skinning = "skinning.rs",
    stencil_mirror = "stencil_mirror.rs",
    terrain = "terrain.rs",
    torus = "torus.rs",
}
