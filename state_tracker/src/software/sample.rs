//! Texture lookups for a vertex shader that runs on the CPU (sections 2.15.4 and 3.8.8).

use afterglow_renderer::{
    Aspect, Blit, Filter, Format, Image, Light, Recorder, Sampler, TextureBinding, TextureDescription, Wrap,
};
use afterglow_shader::interpret::Textures;
use afterglow_shader::ir::{Lod, Lookup};
use afterglow_shader::{CompareFunction, DepthKey, DepthMode, SamplerId, SamplerTarget};
use glam::{IVec2, IVec3, Vec2, Vec3, Vec4, Vec4Swizzles, vec2};
use rustc_hash::FxHashMap;

use crate::base::{Result, heap};
use crate::derive::Snapshot;
use crate::objects::BoundSampler;
use crate::objects::texture::CompleteTexture;
use crate::pixel::Swizzle;

/// The textures of one draw. Each image is read back from the GPU when a lookup first touches it.
pub(super) struct VertexTextures<'a> {
    gl: &'a Snapshot<'a>,
    recorder: &'a mut Recorder,
    /// By sampler, level and layer.
    images: FxHashMap<(SamplerId, u32, u32), Vec<Vec4>>,
    /// Whether every image could be read back.
    outcome: Result,
}

impl Textures for VertexTextures<'_> {
    fn sample(&mut self, lookup: &Lookup<Vec4>) -> Vec4 {
        let Some(sampler) = self.gl.objects.samplers.get(lookup.sampler) else { return Vec4::W };
        let texel = match lookup.lod {
            Lod::Texel(level) => self.fetch(&sampler.texture, lookup, level.x),
            _ => self.filter_levels(sampler, lookup),
        };
        let texel = match sampler.key.depth.map(|depth| depth.mode) {
            None => texel,
            Some(DepthMode::Luminance) => texel.xxxx().with_w(1.0),
            Some(DepthMode::Intensity) => texel.xxxx(),
            Some(DepthMode::Alpha) => Vec4::W * texel.x,
            Some(DepthMode::Red) => Vec4::W.with_x(texel.x),
        };
        sampler.key.swizzle.map_or(texel, |swizzle| Swizzle(swizzle).apply(texel.into()).into())
    }
}

impl<'a> VertexTextures<'a> {
    pub fn new(gl: &'a Snapshot<'a>, recorder: &'a mut Recorder) -> Self {
        Self { gl, recorder, images: FxHashMap::default(), outcome: Ok(()) }
    }

    /// Fails if a lookup has given no true texel, because its image could not be read back.
    pub fn finish(self) -> Result {
        self.outcome
    }

    /// One texel, named by its indices, or zero if there is no such texel.
    fn fetch(&mut self, texture: &CompleteTexture, lookup: &Lookup<Vec4>, level: f32) -> Vec4 {
        if !(0.0..=texture.size().w).contains(&level) {
            return Vec4::ZERO;
        }
        let binding = texture.binding();
        let level = binding.base_level + level as u32;
        let size = level_size(&binding, level);
        let at = lookup.coordinates.xyz().as_ivec3();
        let index = match lookup.target {
            SamplerTarget::D1 => IVec3::X * at.x,
            SamplerTarget::D1Array => IVec3::new(at.x, 0, at.y),
            SamplerTarget::D2 | SamplerTarget::Rectangle => at.with_z(0),
            SamplerTarget::D2Array | SamplerTarget::D3 | SamplerTarget::Cube => at,
        };
        if index.min_element() < 0 || index.cmpge(size).any() {
            return Vec4::ZERO;
        }
        self.texel(
            lookup.sampler,
            &binding.texture.image(level, index.z as u32),
            index.y * size.x + index.x,
            binding.light,
        )
    }

    /// The filtered texels of the one or two levels that suit the lookup's level of detail.
    fn filter_levels(&mut self, sampler: &BoundSampler, lookup: &Lookup<Vec4>) -> Vec4 {
        let texture = &sampler.texture;
        let size = if lookup.target == SamplerTarget::Rectangle { Vec3::ONE } else { texture.size().xyz() };
        let base_lod = match lookup.lod {
            Lod::Implicit => 0.0,
            Lod::Bias(level) | Lod::Level(level) | Lod::Texel(level) => level.x,
            Lod::Gradients(x, y) => (x.xyz() * size).length().max((y.xyz() * size).length()).log2(),
        };
        let [bias, min_lod, max_lod, _] = texture.lod(self.gl.state.texturing.lod_bias[sampler.unit]).to_array();
        let lod = (base_lod + bias).max(min_lod).min(max_lod);

        let Sampler { mag, min, mip, .. } = texture.binding().sampler;
        let mut at_level =
            |level: f32, filter| self.filter(sampler, lookup, level.min(texture.size().w) as u32, filter);
        match mip {
            _ if lod <= sampler.key.filters.switch_over() => at_level(0.0, mag),
            Filter::Nearest => at_level((lod - 0.5).ceil(), min),
            Filter::Linear => at_level(lod.floor(), min).lerp(at_level(lod.ceil(), min), lod.fract()),
        }
    }

    /// The nearest texel of a level, or the weighted mean of the nearest two along each axis.
    fn filter(&mut self, sampler: &BoundSampler, lookup: &Lookup<Vec4>, level: u32, filter: Filter) -> Vec4 {
        let &BoundSampler { ref texture, key, .. } = sampler;
        let binding = texture.binding();
        let level = binding.base_level + level;
        let size = level_size(&binding, level);

        let at = lookup.coordinates.xyz();
        let nearest_layer = |r: f32| ((r + 0.5) as i32).clamp(0, size.z - 1);
        let (at, axes, layer) = match lookup.target {
            SamplerTarget::D1 => (at, 1, 0),
            SamplerTarget::D1Array => (at, 1, nearest_layer(at.y)),
            SamplerTarget::D2 => (at, 2, 0),
            SamplerTarget::D2Array => (at, 2, nearest_layer(at.z)),
            SamplerTarget::Rectangle => (at / size.as_vec3(), 2, 0),
            SamplerTarget::D3 => (at, 3, 0),
            SamplerTarget::Cube => {
                let (face, at) = cube_face(at);
                (at.extend(0.0), 2, face)
            }
        };
        let at = at * size.as_vec3() + Vec3::from(lookup.offset.map(f32::from));
        let at = Vec3::select(key.clamp.into(), at.clamp(Vec3::ZERO, size.as_vec3()), at);
        let crosses_faces = lookup.target == SamplerTarget::Cube && filter == Filter::Linear && key.crosses_faces();

        let corners = if filter == Filter::Linear { 1 << axes } else { 1 };
        // One weighted texel. Each bit of `corner` chooses between the two nearest along an axis.
        let tap = |corner: usize| {
            let mut index = IVec3::Z * layer;
            let mut weight = 1.0;
            // An axis along which the texel lies in the border.
            let mut outside = None;
            for axis in 0..axes {
                let mut nearest = at[axis].floor();
                if filter == Filter::Linear {
                    nearest = (at[axis] - 0.5).floor() + (corner >> axis & 1) as f32;
                    weight *= 1.0 - (at[axis] - 0.5 - nearest).abs();
                }
                let wrapped = wrap(binding.sampler.wrap[axis], nearest as i32, size[axis]);
                index[axis] = if crosses_faces { nearest as i32 } else { wrapped };
                if key.border[axis] && index[axis] != nearest as i32 {
                    index[axis] = (nearest as i32).clamp(-1, size[axis]);
                    outside = Some(axis);
                }
            }
            if crosses_faces {
                index = across_edge(index, size.x);
            }
            let texel = match (outside, texture.border_table()) {
                (None, _) => {
                    let image = binding.texture.image(level, index.z as u32);
                    self.texel(lookup.sampler, &image, index.y * size.x + index.x, binding.light)
                }
                (Some(_), None) => texture.border(),
                (Some(axis), Some(table)) => {
                    let layers = if axes == 3 { 1 } else { size.z };
                    let image = (level - binding.base_level) as i32 * layers + layer;
                    let entry = border_entry(texture, image, axes, axis, index);
                    self.texel(lookup.sampler.border(), &table.image(0, 0), entry, binding.light)
                }
            };
            match (key.depth, lookup.reference) {
                (Some(DepthKey { compare: Some(function), .. }), Some(reference)) => {
                    let reference = if key.has_float_depth { reference.x } else { reference.x.clamp(0.0, 1.0) };
                    Vec4::X * weight * f32::from(passes(function, reference, texel.x))
                }
                _ => texel * weight,
            }
        };
        (0..corners).map(tap).sum()
    }

    fn texel(&mut self, sampler: SamplerId, image: &Image, index: i32, light: Light) -> Vec4 {
        let read =
            || read_back(self.recorder, image, light).map_err(|error| self.outcome = Err(error)).unwrap_or_default();
        let texels = self.images.entry((sampler, image.level, image.layer)).or_insert_with(read);
        texels.get(index as usize).copied().unwrap_or(Vec4::W)
    }
}

/// The place in a texture's border table of the texel at `index`, which lies outside the image along `axis`.
///
/// `image` counts the layers of each level in turn. [`afterglow_shader::BORDER_TABLE_WIDTH`] describes the table.
fn border_entry(texture: &CompleteTexture, image: i32, axes: usize, axis: usize, index: IVec3) -> i32 {
    let base_size = texture.size().as_ivec4();
    let longest_side = (0..axes).map(|n| base_size[n]).fold(0, i32::max);
    let span = longest_side + 2;
    let is_high_side = index[axis] >= 0;
    let mut entry = (image * axes as i32 + axis as i32) * 2 + i32::from(is_high_side);
    for other in (0..axes).filter(|&other| other != axis) {
        entry = entry * span + index[other] + 1;
    }
    entry
}

/// An image's texels as a shader reads them, with a depth in x.
fn read_back(recorder: &mut Recorder, image: &Image, light: Light) -> Result<Vec<Vec4>> {
    if image.format().has(Aspect::Depth) {
        let depths = recorder.read_texture(image, Aspect::Depth, image.rect())?;
        return heap::collect(depths.as_chunks().0.iter().map(|&depth| Vec4::splat(f32::from_ne_bytes(depth))));
    }
    // A blit to floats has the GPU decode the format.
    let description = TextureDescription::flat(Format::Rgba32Float, image.size());
    let floats = recorder.device().create_texture(&description)?.image(0, 0);
    recorder.blit(&Blit { light, ..Blit::new(image, image.rect(), &floats, floats.rect(), Aspect::Color) });
    let colors = recorder.read_texture(&floats, Aspect::Color, floats.rect())?;
    heap::collect(colors.chunks_exact(size_of::<Vec4>()).map(bytemuck::pod_read_unaligned))
}

/// The width, the height, and the layers or slices of a level of the GPU's texture.
fn level_size(binding: &TextureBinding, level: u32) -> IVec3 {
    let description = binding.texture.description();
    let [width, height] = description.size_at(level);
    IVec3::new(width as i32, height as i32, description.layers_at(level) as i32)
}

fn wrap(mode: Wrap, index: i32, size: i32) -> i32 {
    match mode {
        Wrap::Repeat => index.rem_euclid(size),
        Wrap::MirroredRepeat => index.rem_euclid(2 * size).min((!index).rem_euclid(2 * size)),
        Wrap::ClampToEdge => index.clamp(0, size - 1),
    }
}

/// The face that a direction points to, and the coordinates on it (table 3.19).
fn cube_face(direction: Vec3) -> (i32, Vec2) {
    let Vec3 { x, y, z } = direction;
    let axis = direction.abs().max_position();
    let major = direction[axis];
    let at = match axis {
        0 => vec2(-z / major, -y / major.abs()),
        1 => vec2(x / major.abs(), z / major),
        _ => vec2(x / major, -y / major.abs()),
    };
    (2 * axis as i32 + i32::from(major < 0.0), (at + 1.0) / 2.0)
}

/// The texel of a cube map that `index` stands for. Its z is a face, and its x or y may lie just beyond that face.
fn across_edge(index: IVec3, side: i32) -> IVec3 {
    let Vec2 { x: s, y: t } = (index.truncate().as_vec2() + 0.5) / side as f32 * 2.0 - 1.0;
    let directions = [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]];
    let (face, at) = cube_face(directions[index.z as usize].into());
    (at * side as f32).as_ivec2().clamp(IVec2::ZERO, IVec2::splat(side - 1)).extend(face)
}

fn passes(function: CompareFunction, reference: f32, depth: f32) -> bool {
    match function {
        CompareFunction::Never => false,
        CompareFunction::Less => reference < depth,
        CompareFunction::Equal => reference == depth,
        CompareFunction::LessEqual => reference <= depth,
        CompareFunction::Greater => reference > depth,
        CompareFunction::NotEqual => reference != depth,
        CompareFunction::GreaterEqual => reference >= depth,
        CompareFunction::Always => true,
    }
}
