//! Defining texture images and reading them back.

use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::commands::CompressedPixels;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::texture::ImageTarget;
use afterglow_state_tracker::objects::{BufferTarget, BufferUsage};
use afterglow_state_tracker::pixel::{Encoding, Extent, PixelMap, Pixels};
use afterglow_state_tracker::{ErrorCode, Listed, Result};

use crate::harness::{self, Gl, named, refusal};

pub type Texel = [u8; 4];

/// A DXT1 block whose first row is red, blue, their mean and the transparent code, and whose other rows are red.
pub const DXT1_BLOCK: [u8; 8] = [0x1F, 0x00, 0x00, 0xF8, 0b1110_0001, 0x55, 0x55, 0x55];

impl Gl {
    /// `glTexImage` from RGBA bytes.
    pub fn image<const N: usize>(&mut self, target: u32, level: i32, format: u32, size: [i32; N], texels: &[Texel]) {
        let pixels = Pixels::from_gl(RGBA, UNSIGNED_BYTE, size, Source::new(texels)).unwrap();
        self.tex_image(named(target), level, named(format), 0, &pixels).unwrap();
    }

    pub fn blocks(&mut self, level: i32, format: u32, [width, height]: [u32; 2], blocks: &[u8]) -> Result<Listed> {
        let (extent, source) = (Extent::new(width, height, 1), Source::new(blocks));
        let pixels = CompressedPixels { format: named(format), dimensions: 2, extent, len: blocks.len(), source };
        self.compressed_tex_image(ImageTarget::D2, level, 0, pixels)
    }

    pub fn level_parameter(&mut self, target: u32, level: i32, name: u32) -> i32 {
        self.get_tex_level_parameter(named(target), level, named(name)).unwrap().ints()[0]
    }

    /// `glGetTexImage` as RGBA bytes.
    pub fn texels(&mut self, target: u32, level: i32) -> Vec<Texel> {
        let sides =
            [TEXTURE_WIDTH, TEXTURE_HEIGHT, TEXTURE_DEPTH].map(|name| self.level_parameter(target, level, name));
        let mut texels = vec![[0; 4]; sides.iter().product::<i32>() as usize];
        self.get_tex_image(named(target), level, named(RGBA), named(UNSIGNED_BYTE), Sink::new(&mut texels)).unwrap();
        texels
    }

    /// `glTexImage2D` with no texels.
    fn reserve(&mut self, target: u32, level: i32, format: u32, size: [i32; 2]) -> Result<Listed> {
        let pixels = Pixels::from_gl(RGBA, UNSIGNED_BYTE, size, Source::default())?;
        self.tex_image(named(target), level, named(format), 0, &pixels)
    }
}

pub fn numbered(count: u8) -> Vec<Texel> {
    (0..count).map(|number| [number, 0, 0, 255]).collect()
}

#[test]
fn each_base_format_reads_back_as_table_6_1_says() {
    let mut gl = Gl::new();
    for (format, expected) in [
        (ALPHA, [0, 0, 0, 4]),
        (LUMINANCE12, [1, 0, 0, 255]),
        (2, [1, 0, 0, 4]),
        (INTENSITY, [1, 0, 0, 255]),
        (RG16F, [1, 2, 0, 255]),
        (COMPRESSED_RGB, [1, 2, 3, 255]),
        (SRGB8_ALPHA8, [1, 2, 3, 4]),
    ] {
        gl.image(TEXTURE_2D, 0, format, [1, 1], &[[1, 2, 3, 4]]);
        assert_eq!(gl.texels(TEXTURE_2D, 0), [expected], "format {format:#x}");
    }
}

#[test]
fn only_float_formats_keep_values_outside_0_to_1() {
    let mut gl = Gl::new();
    let texel = [-2.0f32, 0.0, 1.0, 3.0];
    for (format, expected) in [(RGBA16F, texel), (RGBA16, [0.0, 0.0, 1.0, 1.0])] {
        let pixels = Pixels::new(Encoding::RGBA_FLOAT, Extent::new(1, 1, 1), Source::new(&texel));
        gl.tex_image(ImageTarget::D2, 0, named(format), 0, &pixels).unwrap();
        let mut found = [9.0f32; 4];
        gl.get_tex_image(ImageTarget::D2, 0, named(RGBA), named(FLOAT), Sink::new(&mut found)).unwrap();
        assert_eq!(found, expected);
    }
}

#[test]
fn storage_modes_select_a_part_of_a_volume() {
    let mut gl = Gl::new();
    let modes = [UNPACK_ROW_LENGTH, UNPACK_IMAGE_HEIGHT, UNPACK_SKIP_PIXELS, UNPACK_SKIP_ROWS, UNPACK_SKIP_IMAGES];
    for (name, value) in modes.into_iter().zip([3, 2, 1, 1, 1]) {
        gl.pixel_store(named(name), value.into()).unwrap();
    }
    gl.image(TEXTURE_3D, 0, RGBA, [2, 1, 2], &numbered(18));
    assert_eq!(gl.texels(TEXTURE_3D, 0).iter().map(|texel| texel[0]).collect::<Vec<_>>(), [10, 11, 16, 17]);
}

#[test]
fn a_subimage_of_a_1d_array_changes_its_own_layers() {
    let mut gl = Gl::new();
    gl.image(TEXTURE_1D_ARRAY, 0, RGBA, [2, 3], &numbered(6));
    let pixels = Pixels::from_gl(RGBA, UNSIGNED_BYTE, [1, 2], Source::new(&[[8u8; 4], [9; 4]])).unwrap();
    gl.tex_sub_image(named(TEXTURE_1D_ARRAY), 0, [1, 1, 0], &pixels).unwrap();
    assert_eq!(gl.texels(TEXTURE_1D_ARRAY, 0).iter().map(|texel| texel[0]).collect::<Vec<_>>(), [0, 1, 2, 8, 4, 9]);
}

#[test]
fn transfer_scales_colours_and_maps_indices() {
    let mut gl = Gl::new();
    gl.pixel_transfer(named(RED_SCALE), 2.0.into()).unwrap();
    gl.pixel_transfer(named(BLUE_BIAS), 0.2.into()).unwrap();
    gl.image(TEXTURE_2D, 0, RGBA, [1, 1], &[[10; 4]]);
    assert_eq!(gl.texels(TEXTURE_2D, 0), [[20, 10, 61, 10]]);

    // (1 << 1) + 5 is 7, which a map of four entries takes as 3. Scale and bias do not apply to indices.
    gl.pixel_transfer(named(INDEX_SHIFT), 1.into()).unwrap();
    gl.pixel_transfer(named(INDEX_OFFSET), 5.into()).unwrap();
    gl.pixel_map::<f32>(PixelMap::IToR, 4, Source::new(&[0.0f32, 0.0, 0.0, 0.4])).unwrap();
    let pixels = Pixels::new(Encoding::INDEX8, Extent::new(1, 1, 1), Source::new(&[1u8]));
    gl.tex_image(ImageTarget::D2, 0, named(RGBA), 0, &pixels).unwrap();
    assert_eq!(gl.texels(TEXTURE_2D, 0), [[102, 0, 0, 0]]);

    let mut map = [1u16; 4];
    gl.get_pixel_map::<u16>(PixelMap::IToR, Sink::new(&mut map)).unwrap();
    assert_eq!(map, [0, 0, 0, 26214]);
    assert_eq!(refusal(gl.pixel_map::<u16>(PixelMap::IToR, 3, Source::new(&map))), ErrorCode::InvalidValue);
}

#[test]
fn pixel_buffers_take_offsets_and_check_them() {
    let mut gl = Gl::new();
    for target in [BufferTarget::PixelUnpack, BufferTarget::PixelPack] {
        gl.bind_buffer(target, 1).unwrap();
    }
    gl.buffer_data(BufferTarget::PixelPack, 12, Source::new(&numbered(3)), BufferUsage::StaticDraw).unwrap();
    let mut upload = |ty, offset| {
        let pixels = Pixels::from_gl(RGBA, ty, [1, 1], Source::offset(offset))?;
        gl.tex_image(ImageTarget::D2, 0, named(RGBA), 0, &pixels)
    };
    assert_eq!(refusal(upload(UNSIGNED_BYTE, 9)), ErrorCode::InvalidOperation);
    assert_eq!(refusal(upload(UNSIGNED_SHORT, 1)), ErrorCode::InvalidOperation);
    upload(UNSIGNED_BYTE, 8).unwrap();

    gl.get_tex_image(ImageTarget::D2, 0, named(BGR), named(UNSIGNED_BYTE), Sink::offset(1)).unwrap();
    let mut bytes = [0u8; 5];
    gl.get_buffer_sub_data(BufferTarget::PixelPack, 0, 5, Sink::new(&mut bytes)).unwrap();
    assert_eq!(bytes, [0, 0, 0, 2, 1]);
}

#[test]
fn a_list_keeps_pixels_as_they_were_unpacked_and_leaves_proxies_out() {
    let mut gl = Gl::new();
    gl.pixel_store(named(UNPACK_SKIP_PIXELS), 1.into()).unwrap();
    gl.new_list(1, named(COMPILE)).unwrap();
    gl.image(TEXTURE_2D, 0, RGBA, [1, 1], &numbered(2));
    gl.reserve(PROXY_TEXTURE_2D, 0, RGBA, [8, 8]).unwrap();
    gl.end_list().unwrap();
    assert_eq!([TEXTURE_2D, PROXY_TEXTURE_2D].map(|target| gl.level_parameter(target, 0, TEXTURE_WIDTH)), [0, 8]);

    gl.pixel_store(named(UNPACK_SKIP_PIXELS), 5.into()).unwrap();
    gl.pixel_transfer(named(RED_SCALE), 3.0.into()).unwrap();
    gl.call_list(1).unwrap();
    assert_eq!(gl.texels(TEXTURE_2D, 0), [[3, 0, 0, 255]]);
}

#[test]
fn an_image_that_is_too_large_is_an_error_but_its_proxy_is_not() {
    let mut gl = Gl::new();
    let most = gl.integer(MAX_TEXTURE_SIZE);
    for (level, width, reported) in [(0, most, most), (1, most, 0), (0, most + 1, 0)] {
        gl.reserve(PROXY_TEXTURE_2D, level, RGBA, [width, 1]).unwrap();
        assert_eq!(gl.level_parameter(PROXY_TEXTURE_2D, level, TEXTURE_WIDTH), reported);
    }
    assert_eq!(refusal(gl.reserve(TEXTURE_2D, 1, RGBA, [most, 1])), ErrorCode::InvalidValue);
}

#[test]
fn bad_definitions_are_refused() {
    let mut gl = Gl::new();
    for (target, level, format, size, error) in [
        (TEXTURE_3D, 0, RGBA, [1, 1], ErrorCode::InvalidEnum),
        (TEXTURE_2D, -1, RGBA, [1, 1], ErrorCode::InvalidValue),
        (TEXTURE_2D, 0, RGBA, [-1, 1], ErrorCode::InvalidValue),
        (TEXTURE_RECTANGLE, 1, RGBA, [1, 1], ErrorCode::InvalidValue),
        (TEXTURE_CUBE_MAP_POSITIVE_Y, 0, RGBA, [2, 1], ErrorCode::InvalidValue),
        (TEXTURE_2D, 0, DEPTH_COMPONENT, [1, 1], ErrorCode::InvalidOperation),
    ] {
        assert_eq!(refusal(gl.reserve(target, level, format, size)), error, "target {target:#x}, size {size:?}");
    }
    assert_eq!(refusal(gl.blocks(0, COMPRESSED_RGB, [4, 4], &DXT1_BLOCK)), ErrorCode::InvalidEnum);
    assert_eq!(refusal(gl.blocks(0, COMPRESSED_RGB_S3TC_DXT1_EXT, [5, 4], &DXT1_BLOCK)), ErrorCode::InvalidValue);
}

#[test]
fn blocks_of_any_size_read_back_as_blocks_or_texels() {
    let mut gl = Gl::new();
    gl.blocks(0, COMPRESSED_RGBA_S3TC_DXT1_EXT, [2, 1], &DXT1_BLOCK).unwrap();
    assert_eq!(gl.texels(TEXTURE_2D, 0), [[255, 0, 0, 255], [0, 0, 255, 255]]);
    let mut block = [0u8; 8];
    gl.get_compressed_tex_image(ImageTarget::D2, 0, Sink::new(&mut block)).unwrap();
    assert_eq!(block, DXT1_BLOCK);
}

#[test]
fn texels_are_compressed_on_request_and_so_are_their_mipmaps() {
    let mut gl = Gl::new();
    gl.tex_parameter(named(TEXTURE_2D), named(GENERATE_MIPMAP), true.into()).unwrap();
    gl.image(TEXTURE_2D, 0, COMPRESSED_RGBA_S3TC_DXT5_EXT, [6, 5], &[[0, 255, 0, 128]; 30]);
    assert_eq!([0, 2].map(|level| gl.level_parameter(TEXTURE_2D, level, TEXTURE_COMPRESSED_IMAGE_SIZE)), [64, 16]);
    assert_eq!(gl.texels(TEXTURE_2D, 2), [[0, 255, 0, 128]]);
}

#[test]
fn only_texels_at_the_corner_of_a_compressed_image_may_end_inside_a_block() {
    let (mut gl, format) = (Gl::new(), COMPRESSED_RGB_S3TC_DXT1_EXT);
    gl.image(TEXTURE_2D, 0, format, [12, 4], &[[255, 0, 0, 255]; 48]);
    let green = [[0, 255, 0, 255u8]; 15];
    let pixels = Pixels::from_gl(RGBA, UNSIGNED_BYTE, [5, 3], Source::new(&green)).unwrap();
    assert_eq!(refusal(gl.tex_sub_image(ImageTarget::D2, 0, [4, 0, 0], &pixels)), ErrorCode::InvalidOperation);
    gl.tex_sub_image(ImageTarget::D2, 0, [0; 3], &pixels).unwrap();
    let texels = gl.texels(TEXTURE_2D, 0);
    assert_eq!([texels[4], texels[8]], [green[0], [255, 0, 0, 255]]);

    let (extent, source) = (Extent::new(3, 3, 1), Source::new(&DXT1_BLOCK));
    let blocks = CompressedPixels { format: named(format), dimensions: 2, extent, len: 8, source };
    assert_eq!(refusal(gl.compressed_tex_sub_image(ImageTarget::D2, 0, [0; 3], blocks)), ErrorCode::InvalidOperation);
}

#[test]
fn generated_mipmaps_are_box_filtered_and_stop_at_the_max_level() {
    let mut gl = Gl::new();
    gl.tex_parameter(named(TEXTURE_1D), named(TEXTURE_MIN_FILTER), (LINEAR as i32).into()).unwrap();
    gl.tex_parameter(named(TEXTURE_1D), named(TEXTURE_MAX_LEVEL), 1.into()).unwrap();
    gl.image(TEXTURE_1D, 0, RGBA, [4], &[[0; 4], [20; 4], [100; 4], [200; 4]]);
    gl.generate_mipmap(named(TEXTURE_1D)).unwrap();
    assert_eq!(gl.texels(TEXTURE_1D, 1), [[10; 4], [150; 4]]);
    assert_eq!(gl.level_parameter(TEXTURE_1D, 2, TEXTURE_WIDTH), 0);
}

#[test]
fn depth_and_stencil_go_through_a_texture_unchanged() {
    let mut gl = Gl::new();
    let words = [0x4000_0012u32, 0xFFFF_FF34];
    let pixels = Pixels::new(Encoding::DEPTH24_STENCIL8, Extent::new(2, 1, 1), Source::new(&words));
    gl.tex_image(ImageTarget::D2, 0, named(DEPTH24_STENCIL8), 0, &pixels).unwrap();
    let mut found = [0u32; 2];
    gl.get_tex_image(ImageTarget::D2, 0, named(DEPTH_STENCIL), named(UNSIGNED_INT_24_8), Sink::new(&mut found))
        .unwrap();
    assert_eq!(found, words);
}

#[test]
fn copies_take_the_textures_components_with_or_without_transfer() {
    let mut gl = Gl::new();
    gl.fill([0.2, 0.4, 0.6, 0.8]);
    gl.copy_tex_image_2d(ImageTarget::D2, 0, named(LUMINANCE_ALPHA), 0, 0, 2, 1, 0).unwrap();
    gl.pixel_transfer(named(RED_SCALE), 2.0.into()).unwrap();
    gl.copy_tex_sub_image_2d(ImageTarget::D2, 0, 1, 0, 3, 3, 1, 1).unwrap();
    assert_eq!(gl.texels(TEXTURE_2D, 0), [[51, 0, 0, 204], [102, 0, 0, 204]]);
}

#[test]
fn a_copy_that_starts_outside_the_framebuffer_keeps_its_place() {
    let mut gl = Gl::new();
    gl.fill(harness::GREEN);
    gl.image(TEXTURE_2D, 0, RGBA, [2, 1], &numbered(2));
    gl.copy_tex_sub_image_2d(ImageTarget::D2, 0, 0, 0, -1, 0, 2, 1).unwrap();
    assert_eq!(gl.texels(TEXTURE_2D, 0)[1], [0, 255, 0, 255]);
}
