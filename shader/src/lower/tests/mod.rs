//! Each pass, before and after.

mod neighbours;
mod simplify;
mod values;

use super::*;
use crate::ir::{Input, Lod, Lookup, Place, Type};
use crate::*;

fn program(stage: Stage, build: impl FnOnce(&Builder)) -> Program {
    let b = Builder::new(stage);
    build(&b);
    b.finish()
}

/// Passes on the position and one other output.
fn vertex(output: Output) -> Program {
    program(Stage::Vertex, |b| {
        b.store(Output::Position, b.load(Attribute::Position));
        b.store(output, b.load(Attribute::Color).truncate(output.ty().width));
    })
}

/// Copies one input to one output.
fn copy(input: impl Into<Place>, output: Output) -> Program {
    program(Stage::Fragment, |b| b.store(output, b.load(input).truncate(output.ty().width)))
}

fn colored() -> Program {
    copy(Input::Varying(Varying::Color), Output::Data(0))
}

/// Looks up unit 0, in the way that `vary` makes of the plain lookup and a spare vec4.
fn textured(target: SamplerTarget, vary: impl for<'b> Fn(&mut Lookup<Value<'b>>, Value<'b>)) -> Program {
    program(Stage::Fragment, |b| {
        let strq = b.load(Input::Varying(Varying::TexCoord(0)));
        let mut lookup = Lookup::new(SamplerId::Unit(0), target, strq.truncate(target.coordinates()));
        vary(&mut lookup, strq);
        b.store(Output::Data(0), b.sample(lookup));
    })
}

fn key(change: impl FnOnce(&mut LinkKey)) -> LinkKey {
    let mut key = LinkKey::default();
    key.targets[0] = Some(TargetKey::default());
    change(&mut key);
    key
}

fn sampler(sampler: SamplerKey) -> LinkKey {
    key(|key| key.samplers.push((SamplerId::Unit(0), sampler)))
}

const LINEAR: Filters = Filters { mag: Filter::Linear, min: Filter::Linear, mipmap: None };
const SHADOW: Option<DepthKey> = Some(DepthKey { mode: DepthMode::Alpha, compare: Some(CompareFunction::LessEqual) });

fn before_and_after<const N: usize>(mut programs: [Program; N], pass: impl FnOnce(&mut [Program; N])) -> String {
    let print = |programs: &[Program]| programs.iter().map(ToString::to_string).collect::<String>();
    let before = print(&programs);
    pass(&mut programs);
    for program in &mut programs {
        program.validate().unwrap();
        simplify(program);
    }
    format!("{before}\nbecomes\n\n{}", print(&programs))
}

macro_rules! snapshots {
    ($($name:ident: $programs:expr => $pass:expr;)*) => {$(
        #[test]
        fn $name() {
            insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
                insta::assert_snapshot!(before_and_after($programs, $pass));
            });
        }
    )*};
}

snapshots! {
    alpha_test: [colored()] => |[f]| alpha_test::lower(f, &key(|key| key.alpha_test = Some(CompareFunction::Greater)));
    blend: [colored()] => |[f]| {
        let over = BlendKey { weights: [false, true].map(|inverted| (Weight::SourceAlpha, inverted)), op: BlendOp::Add };
        blend::lower(f, &key(|key| key.blend = Some([over; 2])));
    };
    clamp_color: [vertex(Output::Varying(Varying::BackColor))] => |[v]| clamp_color::lower(v);
    clip_planes_by_distances: [vertex(Output::ClipVertex), colored()] => |[v, f]| {
        clip_planes::lower(v, f, &key(|key| (key.clip_planes, key.capabilities.clip_distances) = (0b1010, true)));
    };
    clip_planes_by_discard: [vertex(Output::PointSize), colored()] => |[v, f]| {
        clip_planes::lower(v, f, &key(|key| key.clip_planes = 0b1010));
    };
    clip_space: [vertex(Output::PointSize)] => |[v]| clip_space::lower(v);
    coverage: [colored()] => |[f]| coverage::lower(f, &key(|key| key.coverage = true));
    current_color: [vertex(Output::PointSize)] => |[v]| *v = with_current_color(v).unwrap();
    dead_code: [branching()] => |[f]| f.retain_outputs(|output| output == Output::Depth);
    depth_with_a_buffer: [copy(Input::FragCoord, Output::Depth)] => |[f]| depth::lower(f, true);
    depth_without_a_buffer: [copy(Input::FragCoord, Output::Depth)] => |[f]| depth::lower(f, false);
    depth_clamp: [vertex(Output::PointSize), colored()] => |[v, f]| {
        depth_clamp::lower(v, f, &key(|key| key.emulate_depth_clamp = true));
    };
    discard: [program(Stage::Fragment, |b| {
        let position = b.load(Input::FragCoord);
        b.discard_if(position.z().less(0.5));
        b.store(Output::Data(0), position.ddx());
    })] => |[f]| discard::lower(f, &key(|_| ()));
    draw_buffers: [copy(Input::FragCoord, Output::Color)] => |[f]| {
        draw_buffers::lower(f, &key(|key| key.targets[2] = key.targets[0]));
    };
    endless_loops: [program(Stage::Fragment, |b| {
        b.begin_loop();
        b.store(Output::Depth, b.load(Output::Depth) + 1.0);
        b.end();
    })] => |[f]| endless_loops::lower(f, &key(|_| ()));
    flat_quads: [program(Stage::Vertex, |b| {
        let position = b.load(Attribute::Position);
        b.store(Output::Position, position);
        b.store(Output::Varying(Varying::Color), b.load(Attribute::Color) * position.z());
    })] => |[v]| *v = FlatQuadProgram::new(v, true).program.unwrap();
    polygon_offset: [vertex(Output::PointSize), colored()] => |[v, f]| {
        polygon_offset::lower(v, f, &key(|key| key.polygon_offset = PolygonOffset::ToppedUp));
    };
    fog_linear: [colored()] => |[f]| fog::lower(f, Some(FogMode::Linear), true);
    fog_exp: [colored()] => |[f]| fog::lower(f, Some(FogMode::Exp), true);
    fog_exp2: [colored()] => |[f]| fog::lower(f, Some(FogMode::Exp2), true);
    forward: [branching()] => |[f]| forward::lower(f);
    indirect: [indexing()] => |[f]| indirect::lower(f);
    infinities: [program(Stage::Fragment, |b| {
        let x = b.load(Input::FragCoord).x();
        let product = x.equal(0.0).select(0.0, x.inverse_sqrt()) * x;
        b.store(Output::Depth, product.min(f32::INFINITY));
    })] => |[f]| infinities::lower(f, &key(|_| ()));
    loop_derivatives: [program(Stage::Fragment, |b| {
        let x = b.local(Type::FLOAT);
        b.store(x, b.load(Input::Varying(Varying::Fog)));
        b.begin_loop();
        b.when(b.load(x).greater(1.0), || b.break_loop());
        b.store(Output::Depth, b.load(x).ddx());
        b.store(x, b.load(x) * 2.0);
        b.end();
    })] => |[f]| {
        simplify(f);
        loop_derivatives::lower(f, &key(|_| ()));
    };
        loop_exits: [counting()] => |[f]| loop_exits::lower(f, &key(|key| key.capabilities.loops_spoil_temporaries = true));
    logic_op: [colored()] => |[f]| logic_op::lower(f, &key(|key| key.logic_op = Some(LogicOp::Nand)));
    multisample: [colored()] => |[f]| {
        let key = key(|key| (key.sample_mask, key.alpha_to_coverage, key.alpha_to_one) = (true, Some(4), true));
        multisample::lower(f, &key);
    };
    parameters: [vertex(Output::PointSize), copy(StateVar::Uniform(3), Output::Data(0))] => |[v, f]| {
        parameters::lower(v, f, &key(|_| ()));
    };
    pixels_color: [colored()] => |[f]| pixels::lower(f, Some(PixelSource::Color));
    pixels_depth: [colored()] => |[f]| pixels::lower(f, Some(PixelSource::Depth));
    pixels_bitmap: [colored()] => |[f]| pixels::lower(f, Some(PixelSource::Bitmap));
    point_sprite: [copy(Input::Varying(Varying::TexCoord(1)), Output::Data(0))] => |[f]| {
        point_sprite::lower(f, Some(PointKey { shape: PointShape::Sprite, coord_replace: 0b10, ..Default::default() }));
    };
    points: [vertex(Output::PointSize), colored()] => |[v, f]| {
        let points = PointKey { program_size: true, shape: PointShape::Smooth, ..Default::default() };
        points::lower(v, f, &key(|key| key.points = Some(points)));
    };
    position_invariance: [program(Stage::Vertex, |b| b.options().position_invariant = true)] => |[v]| {
        position_invariance::lower(v);
    };
    powers: [program(Stage::Fragment, |b| {
        let x = b.load(Input::FragCoord).x();
        b.store(Output::Data(0), b.compose([0.0, 2.0, 3.0, 4.0].map(|exponent| x.pow(exponent))));
    })] => |[f]| powers::lower(f);
    stipple: [colored()] => |[f]| stipple::lower(f, true);
    supersample: [program(Stage::Fragment, |b| b.store(Output::Data(0), b.load(Input::FragCoord).ddx()))] => |[f]| {
        supersample::lower(f, Some(2));
    };
    targets: [colored()] => |[f]| {
        let swizzle = [Channel::Red, Channel::Red, Channel::Red, Channel::One];
        targets::lower(f, &key(|key| key.targets[0] = Some(TargetKey { swizzle, clamp: true, ..Default::default() })));
    };
    two_sided: [vertex(Output::Varying(Varying::BackColor)), colored()] => |[v, f]| {
        two_sided::lower(v, f, &key(|key| key.two_sided = true));
    };
    uniform_branches: [counting()] => |[f]| {
        uniform_branches::lower(f, &key(|key| key.capabilities.specializes_on_uniforms = true));
    };
    varyings: [vertex(Output::Varying(Varying::Fog)), colored()] => |[v, f]| {
        varyings::supply_unwritten(v, f);
        varyings::drop_unread(v, f);
    };

        texture_anisotropy: [textured(SamplerTarget::D2Array, |_, _| ())] => |[f]| {
        texture::anisotropy::lower(f, &sampler(SamplerKey { anisotropic: true, ..Default::default() }));
    };
    texture_bias: [textured(SamplerTarget::D2, |lookup, strq| lookup.lod = Lod::Bias(strq.w()))] => |[f]| {
        texture::bias::lower(f, &sampler(SamplerKey { bias: true, ..Default::default() }));
    };
    texture_clamp: [textured(SamplerTarget::D2, |_, _| ())] => |[f]| {
        let key = SamplerKey { clamp: [true; 3], border: [true; 3], filters: LINEAR, ..Default::default() };
        texture::border::lower(f, &sampler(key));
    };
    texture_border_with_mipmaps: [textured(SamplerTarget::D2, |_, _| ())] => |[f]| {
        let filters = Filters { mipmap: Some(Filter::Nearest), ..LINEAR };
        texture::border::lower(f, &sampler(SamplerKey { border: [false, true, false], filters, ..Default::default() }));
    };
    texture_cube: [textured(SamplerTarget::Cube, |_, _| ())] => |[f]| {
        texture::cube::lower(f, &sampler(SamplerKey { within_face: true, ..Default::default() }));
    };
    texture_depth_mode: [textured(SamplerTarget::D2, |lookup, strq| lookup.reference = Some(strq.z()))] => |[f]| {
        texture::depth_mode::lower(f, &sampler(SamplerKey { depth: SHADOW, ..Default::default() }));
    };
    texture_filter: [textured(SamplerTarget::D1, |lookup, strq| lookup.reference = Some(strq.z()))] => |[f]| {
        let key = SamplerKey { depth: SHADOW, filters: LINEAR, ..Default::default() };
        texture::filter::lower(f, SamplerId::Unit(0), SampleKind::Nearest, key);
    };

    texture_magnify: [textured(SamplerTarget::D2, |_, _| ())] => |[f]| texture::magnify::lower(f, SamplerId::Unit(0));
    texture_one_dimensional: [textured(SamplerTarget::D1Array, |_, _| ())] => |[f]| texture::one_dimensional::lower(f);
    texture_projection: [
        textured(SamplerTarget::D2, |lookup, strq| {
            (lookup.reference, lookup.projector) = (Some(strq.z()), Some(strq.w()));
        })
    ] => |[f]| texture::projection::lower(f);
    texture_rectangle: [textured(SamplerTarget::Rectangle, |_, _| ())] => |[f]| texture::rectangle::lower(f);
}

/// Has a branch that is always taken, one that may be, and a loop.
fn branching() -> Program {
    program(Stage::Fragment, |b| {
        let (always, sum) = (b.local(Type::BOOL), b.local(Type::FLOAT));
        b.store(always, true);
        b.when(b.load(always), || b.store(sum, b.load(Input::FragCoord).z()));
        b.store(Output::Depth, b.load(sum));
        b.begin_loop();
        b.when(b.load(sum).greater(1.0), || b.break_loop());
        b.store(sum, b.load(sum) + 0.25);
        b.end();
        b.store(Output::Data(0), b.load(sum));
    })
}

/// Has a loop up to a literal, one up to a uniform, and one up to an input.
fn counting() -> Program {
    program(Stage::Fragment, |b| {
        let limits = [b.literal(4.0), b.load(StateVar::Uniform(0)).x(), b.load(Input::FragCoord).z()];
        let counts = limits.map(|limit| {
            let count = b.local(Type::FLOAT);
            b.begin_loop();
            b.when(b.load(count).greater(limit), || b.break_loop());
            b.store(count, b.load(count) + 1.0);
            b.end();
            b.load(count)
        });
        b.store(Output::Data(0), b.compose(counts).extend(1.0));
    })
}

/// Writes and reads outputs by a run-time index.
fn indexing() -> Program {
    program(Stage::Fragment, |b| {
        let index = b.load(StateVar::Uniform(0)).x().to_int();
        let data = Place::OutputAt { first: Output::Data(0), len: 2, index: index.id() };
        b.store(data, b.load(Input::FragCoord));
        b.store(Output::Depth, b.load(data).z());
    })
}
