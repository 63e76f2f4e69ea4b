//! The examples, unchanged. `glow` is missing, since in a browser that crate calls only WebGL.

#[path = "../../examples/bump.rs"]
mod bump;
#[path = "../../examples/combiners.rs"]
mod combiners;
#[path = "../../examples/environment_maps.rs"]
mod environment_maps;
#[path = "../../examples/evaluator.rs"]
mod evaluator;
#[path = "../../examples/gears.rs"]
mod gears;
#[path = "../../examples/glsl.rs"]
mod glsl;
#[path = "../../examples/inside_wgpu.rs"]
mod inside_wgpu;
#[path = "../../examples/light_maps.rs"]
mod light_maps;
#[path = "../../examples/particles.rs"]
mod particles;
#[path = "../../examples/picking.rs"]
mod picking;
#[path = "../../examples/shapes.rs"]
mod shapes;
#[path = "../../examples/skinning.rs"]
mod skinning;
#[path = "../../examples/stencil_mirror.rs"]
mod stencil_mirror;
#[path = "../../examples/terrain.rs"]
mod terrain;
#[path = "../../examples/torus.rs"]
mod torus;
#[path = "../../examples/water.rs"]
mod water;

pub fn run(name: &str) -> afterglow::runner::Result {
    match name {
        "bump" => bump::main(),
        "combiners" => combiners::main(),
        "environment_maps" => environment_maps::main(),
        "evaluator" => evaluator::main(),
        "gears" => gears::main(),
        "glsl" => glsl::main(),
        "inside_wgpu" => inside_wgpu::main(),
        "light_maps" => light_maps::main(),
        "particles" => particles::main(),
        "picking" => picking::main(),
        "shapes" => shapes::main(),
        "skinning" => skinning::main(),
        "stencil_mirror" => stencil_mirror::main(),
        "terrain" => terrain::main(),
        "torus" => torus::main(),
        "water" => water::main(),
        _ => Err(format!("there is no example called {name}").into()),
    }
}
