//! `afterglow info`.

use std::io::{self, Write};
use std::process::ExitCode;

use afterglow::{Config, Context, StringName};
use anyhow::Result;

/// Prints what a program would be given.
pub fn run() -> Result<ExitCode> {
    // The file may choose the adapter.
    afterglow_settings::load(None).problems.iter().for_each(|problem| eprintln!("afterglow: {problem}"));
    let mut output = Vec::new();
    report(&Context::offscreen([1, 1], Config::default())?, &mut output)?;
    super::print(output)
}

fn report(gl: &Context, out: &mut impl Write) -> io::Result<()> {
    let adapter = gl.adapter();
    writeln!(out, "Adapter: {}{}", adapter.name, if adapter.is_software { ", on the CPU" } else { "" })?;
    writeln!(out, "Back end: {} ({})", adapter.backend, adapter.driver)?;
    writeln!(out, "Renderer: {}", gl.get_string(StringName::Renderer))?;
    writeln!(out, "OpenGL: {}", gl.get_string(StringName::Version))?;
    writeln!(out, "GLSL: {}", gl.get_string(StringName::ShadingLanguageVersion))?;
    let extensions = gl.get_string(StringName::Extensions);
    let mut extensions: Vec<_> = extensions.split_whitespace().collect();
    extensions.sort_unstable();
    writeln!(out, "Extensions ({}):", extensions.len())?;
    extensions.iter().try_for_each(|name| writeln!(out, "  {name}"))
}
