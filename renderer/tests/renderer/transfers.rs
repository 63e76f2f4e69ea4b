//! Clears, uploads, read-backs, blits and mipmaps.

use afterglow_renderer::*;

use crate::{DEVICE, image, read, recorder};

fn gray(recorder: &mut Recorder, size: [u32; 2], texels: &[u8]) -> Image {
    let image = image(Format::R8, size, 1);
    recorder.write_texture(&image, Aspect::Color, image.rect(), texels);
    image
}

fn depths(recorder: &mut Recorder, image: &Image) -> Vec<f32> {
    let values: Vec<f32> = bytemuck::pod_collect_to_vec(&read(recorder, image, Aspect::Depth));
    values.iter().map(|depth| (depth * 1024.0).round() / 1024.0).collect()
}

#[test]
fn parts_of_depth_and_stencil_round_trip() {
    for samples in [1, 4] {
        let (mut recorder, image) = (recorder(), image(Format::Depth24Stencil8, [3, 2], samples));
        recorder.clear(&Target::of(&image), &Clear { depth: Some(1.0), stencil: Some(7), ..Clear::default() });
        recorder.write_texture(&image, Aspect::Depth, Rect::new(1, 0, 2, 1), bytemuck::bytes_of(&[0.25f32, 0.5]));
        recorder.write_texture(&image, Aspect::Stencil, Rect::new(0, 1, 2, 1), &[0xa5, 0x5a]);
        assert_eq!(depths(&mut recorder, &image), [1.0, 0.25, 0.5, 1.0, 1.0, 1.0]);
        assert_eq!(read(&mut recorder, &image, Aspect::Stencil), [7, 7, 7, 0xa5, 0x5a, 7]);
        assert_eq!(recorder.read_texture(&image, Aspect::Stencil, Rect::new(1, 1, 2, 1)).unwrap(), [0x5a, 7]);
    }
}

#[test]
fn clears_heed_masks_and_the_scissor() {
    let mut recorder = recorder();
    let (color, stencil) = (image(Format::Rgba8, [2, 1], 1), image(Format::Depth24Stencil8, [2, 1], 1));
    let mut target = Target { depth_stencil: Some(stencil.clone()), ..Target::of(&color) };
    target.colors[0].as_mut().unwrap().expansion[3] = Channel::One;
    recorder.clear(&target, &Clear { stencil: Some(0xff), ..Clear::color([1.0, 0.0, 0.0, 0.0]) });
    let masked = Clear {
        color_masks: (ColorMask::GREEN | ColorMask::ALPHA).into(),
        depth: Some(0.5),
        stencil: Some(0x12),
        stencil_mask: 0x0f,
        scissor: Some(Rect::new(1, -5, 100, 100)),
        ..Clear::color([0.0, 1.0, 1.0, 0.0])
    };
    recorder.clear(&target, &masked);
    assert_eq!(read(&mut recorder, &color, Aspect::Color), [255, 0, 0, 255, 255, 255, 0, 255]);
    assert_eq!(read(&mut recorder, &stencil, Aspect::Stencil), [0xff, 0xf2]);
    assert_eq!(depths(&mut recorder, &stencil), [0.0, 0.5]);
}

#[test]
fn attachments_of_different_sizes_change_only_where_they_overlap() {
    let mut recorder = recorder();
    let (color, depth) = (gray(&mut recorder, [3, 1], &[1, 2, 3]), image(Format::Depth24, [2, 2], 1));
    let target = Target { depth_stencil: Some(depth.clone()), size: [2, 1], ..Target::of(&color) };
    recorder.clear(&target, &Clear { depth: Some(0.5), ..Clear::color([1.0; 4]) });
    assert_eq!(read(&mut recorder, &color, Aspect::Color), [255, 255, 3]);
    assert_eq!(depths(&mut recorder, &depth), [0.5, 0.5, 0.0, 0.0]);
}

#[test]
fn blits_flip_scale_and_stop_at_the_edge_of_the_source() {
    let mut recorder = recorder();
    let (source, destination) = (gray(&mut recorder, [2, 1], &[10, 20]), gray(&mut recorder, [6, 1], &[1; 6]));
    recorder.blit(&Blit::new(&source, [3, 0, 0, 1], &destination, destination.rect(), Aspect::Color));
    assert_eq!(read(&mut recorder, &destination, Aspect::Color), [1, 1, 20, 20, 10, 10]);
}

#[test]
fn blits_swizzle_and_resolve() {
    let mut recorder = recorder();
    let (source, destination) = (image(Format::Rgba8, [1, 1], 4), image(Format::Rgba8, [1, 1], 1));
    recorder.write_texture(&source, Aspect::Color, source.rect(), &[10, 20, 30, 40]);
    let blit = Blit::new(&source, source.rect(), &destination, destination.rect(), Aspect::Color);
    recorder.blit(&Blit { swizzle: [Channel::Alpha, Channel::Zero, Channel::Red, Channel::One], ..blit });
    assert_eq!(read(&mut recorder, &destination, Aspect::Color), [40, 0, 10, 255]);
}

#[test]
fn a_copy_may_overlap_its_source() {
    let mut recorder = recorder();
    let image = gray(&mut recorder, [5, 1], &[1, 2, 3, 4, 5]);
    recorder.copy(&image, image.rect(), &image, [1, 0]);
    assert_eq!(read(&mut recorder, &image, Aspect::Color), [1, 1, 2, 3, 4]);
}

#[test]
fn mipmaps_of_a_volume_average_eight_texels() {
    let mut recorder = recorder();
    let flat = TextureDescription::flat(Format::R8, [2, 2]);
    let volume = DEVICE.create_texture(&TextureDescription { dimension: Dimension::D3, layers: 2, levels: 2, ..flat });
    let volume = volume.unwrap();
    for (slice, texels) in [(0, [0, 40, 80, 120]), (1, [120, 160, 200, 240])] {
        recorder.write_texture(&volume.image(0, slice), Aspect::Color, Rect::sized([2, 2]), &texels);
    }
    recorder.generate_mipmaps(&volume, 0..2, 0..1, Light::Linear);
    assert_eq!(read(&mut recorder, &volume.image(1, 0), Aspect::Color), [120]);
}

#[test]
fn srgb_mipmaps_average_linear_light() {
    let mut recorder = recorder();
    let description = TextureDescription { levels: 2, ..TextureDescription::flat(Format::Rgba8Srgb, [2, 1]) };
    let texture = DEVICE.create_texture(&description).unwrap();
    recorder.write_texture(&texture.image(0, 0), Aspect::Color, Rect::sized([2, 1]), &[0, 0, 0, 0, 255, 255, 255, 254]);
    recorder.generate_mipmaps(&texture, 0..2, 0..1, Light::Linear);
    let texel = read(&mut recorder, &texture.image(1, 0), Aspect::Color);
    // 1.055 × 0.5^(1/2.4) − 0.055 = 0.735
    assert!(texel[0].abs_diff(188) <= 1 && texel[3] == 127, "{texel:?}");
}

#[test]
fn a_texture_that_cannot_fit_is_an_error() {
    let description = TextureDescription::flat(Format::Rgba16Float, [DEVICE.limits().texture_size; 2]);
    let description = TextureDescription { dimension: Dimension::D2Array, layers: 256, ..description };
    assert!(matches!(DEVICE.create_texture(&description), Err(Error::OutOfMemory)));
}
