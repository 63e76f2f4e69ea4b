//! Conversions whose results are worked out from the specification's tables.

use proptest::prelude::*;

use super::PixelFormat::*;
use super::PixelType::*;
use super::*;

const ONE_PIXEL: Extent = Extent::new(1, 1, 1);

fn encoding(format: PixelFormat, ty: PixelType) -> Encoding {
    Encoding::new(format, ty).unwrap()
}

fn convert(bytes: &[u8], from: Encoding, to: Encoding, conversion: Conversion) -> Vec<u8> {
    ImageRef::tight(bytes, from, ONE_PIXEL).convert(to, &conversion).unwrap().into_owned()
}

fn rgba8(bytes: &[u8], format: PixelFormat, ty: PixelType) -> Vec<u8> {
    convert(bytes, encoding(format, ty), Encoding::RGBA8, Conversion::new())
}

#[test]
fn packed_types_put_the_first_element_in_the_high_bits_unless_reversed() {
    assert_eq!(rgba8(&[0b1110_0001], Rgb, UnsignedByte332), [255, 0, 85, 255]);
    assert_eq!(rgba8(&[0b0100_0111], Rgb, UnsignedByte233Rev), [255, 0, 85, 255]);
    assert_eq!(rgba8(&0xF800u16.to_ne_bytes(), Rgb, UnsignedShort565), [255, 0, 0, 255]);
    assert_eq!(rgba8(&0x1234u16.to_ne_bytes(), Bgra, UnsignedShort4444), [0x33, 0x22, 0x11, 0x44]);
    assert_eq!(rgba8(&0x801Fu16.to_ne_bytes(), Bgra, UnsignedShort1555Rev), [0, 0, 255, 255]);
    assert_eq!(rgba8(&0x0102_0304u32.to_ne_bytes(), Rgba, UnsignedInt8888), [1, 2, 3, 4]);
    assert_eq!(rgba8(&0x0102_0304u32.to_ne_bytes(), Bgra, UnsignedInt8888Rev), [2, 3, 4, 1]);
    assert_eq!(rgba8(&0x4000_03FFu32.to_ne_bytes(), Rgba, UnsignedInt2101010Rev), [255, 0, 0, 85]);
}

#[test]
fn missing_components_are_zero_and_missing_alpha_is_one() {
    assert_eq!(rgba8(&[7], Green, UnsignedByte), [0, 7, 0, 255]);
    assert_eq!(rgba8(&[7], Alpha, UnsignedByte), [0, 0, 0, 7]);
    assert_eq!(rgba8(&[7, 9], LuminanceAlpha, UnsignedByte), [7, 7, 7, 9]);
    assert_eq!(rgba8(&[1, 2, 3, 4], Abgr, UnsignedByte), [4, 3, 2, 1]);
}

#[test]
fn signed_bytes_span_minus_one_to_one() {
    let floats = convert(&[0x80, 0, 0x7F, 63], encoding(Rgba, Byte), Encoding::RGBA_FLOAT, Conversion::new());
    assert_eq!(bytemuck::pod_read_unaligned::<[f32; 4]>(&floats), [-1.0, 1.0 / 255.0, 1.0, 127.0 / 255.0]);
    assert_eq!(convert(&[0, 255, 127, 0], Encoding::RGBA8, encoding(Rgb, Byte), Conversion::new()), [0, 127, 63]);
}

#[test]
fn luminance_is_red_or_the_clamped_sum() {
    let luminance = encoding(Luminance, UnsignedByte);
    assert_eq!(convert(&[10, 20, 30, 0], Encoding::RGBA8, luminance, Conversion::new()), [10]);
    assert_eq!(convert(&[10, 20, 30, 0], Encoding::RGBA8, luminance, Conversion::new().sum_luminance()), [60]);
    assert_eq!(convert(&[200, 200, 0, 0], Encoding::RGBA8, luminance, Conversion::new().sum_luminance()), [255]);
}

#[test]
fn depth_and_stencil_fill_their_own_halves_of_a_word() {
    let mut word = [0; 4];
    let mut image = ImageMut::tight(&mut word, Encoding::DEPTH24_STENCIL8, ONE_PIXEL);
    image.write(&ImageRef::tight(&[0x5A], Encoding::STENCIL8, ONE_PIXEL), &Conversion::new());
    image.write(&ImageRef::tight(&0.2f32.to_ne_bytes(), Encoding::DEPTH_FLOAT, ONE_PIXEL), &Conversion::new());
    assert_eq!(u32::from_ne_bytes(word), 0x3333_335A);
}

#[test]
fn bitmaps_heed_skipped_pixels_alignment_and_bit_order() {
    let bytes = [0, 0, 0b0000_0010, 0b1000_0000];
    let bitmap = |lsb_first| {
        let store =
            PixelStore { lsb_first, row_length: 9, skip_pixels: 6, skip_rows: 1, alignment: 2, ..<_>::default() };
        ImageRef { bytes: &bytes, layout: store.layout(Encoding::BITMAP, Extent::new(3, 1, 1), false) }.bitmap()
    };
    assert_eq!(bitmap(false), [255, 0, 255]);
    assert_eq!(bitmap(true), [0, 0, 0]);
}

#[test]
fn absurd_layouts_saturate() {
    let most = i32::MAX as u32;
    let store = PixelStore { row_length: most, image_height: most, skip_images: most, ..<_>::default() };
    assert_eq!(store.layout(Encoding::RGBA_FLOAT, ONE_PIXEL, true).len(), usize::MAX);
}

#[test]
fn every_alias_names_a_format_with_the_same_components() {
    for format in (0..=u32::from(u16::MAX)).filter_map(InternalFormat::find) {
        let plain = format.uncompressed();
        assert_eq!((plain.base(), plain.is_srgb(), plain.is_compressed()), (format.base(), format.is_srgb(), false));
    }
}

fn byte_encodings() -> impl Strategy<Value = Encoding> {
    let pairs = PixelFormat::ALL.iter().flat_map(|&format| {
        [UnsignedByte, UnsignedInt8888, UnsignedInt8888Rev].map(|ty| Encoding::new(format, ty).ok())
    });
    prop::sample::select(pairs.flatten().filter(|pair| pair.class() == PixelClass::Color).collect::<Vec<_>>())
}

proptest! {
    #[test]
    fn the_fast_paths_agree_with_the_path_through_floats(
        pixel: [u8; 4],
        from in byte_encodings(),
        to in byte_encodings(),
        base in prop::sample::select(BaseFormat::ALL),
    ) {
        let conversion = Conversion::new().store_as(base);
        let floats = convert(&pixel, from, Encoding::RGBA_FLOAT, conversion);
        let expected = convert(&floats, Encoding::RGBA_FLOAT, to, Conversion::new());
        prop_assert_eq!(convert(&pixel, from, to, conversion), expected);
    }

    #[test]
    fn depth_keeps_all_24_bits_as_a_float(depth in 0u32..1 << 24) {
        let word = (depth << 8).to_ne_bytes();
        let float = convert(&word, Encoding::DEPTH24_STENCIL8, Encoding::DEPTH_FLOAT, Conversion::new());
        prop_assert_eq!(convert(&float, Encoding::DEPTH_FLOAT, Encoding::DEPTH24_STENCIL8, Conversion::new()), word);
    }
}

/// A conversion to floats and back takes no fast path.
#[track_caller]
fn assert_same_as_through_floats(bytes: &[u8], from: Encoding) {
    let extent = Extent::new((bytes.len() * 8 / from.bits()) as u32, 1, 1);
    let image = ImageRef::tight(bytes, from, extent);
    let floats = image.convert(Encoding::RGBA_FLOAT, &Conversion::new()).unwrap();
    let nearest = |&float: &[u8; 4]| (f64::from(f32::from_ne_bytes(float).clamp(0.0, 1.0)) * 255.0).round() as u8;
    let expected = Vec::from_iter(floats.as_chunks().0.iter().map(nearest));
    assert!(*image.convert(Encoding::RGBA8, &Conversion::new()).unwrap() == *expected, "{from:?}");
}

#[test]
fn the_fast_paths_round_every_value_as_the_general_one_does() {
    let shorts = Vec::from_iter((0..=u16::MAX).flat_map(u16::to_ne_bytes));
    for (format, ty) in [
        (Rgb, UnsignedShort565),
        (Rgb, UnsignedShort565Rev),
        (Rgba, UnsignedShort4444),
        (Bgra, UnsignedShort4444Rev),
        (Rgba, UnsignedShort5551),
        (Bgra, UnsignedShort1555Rev),
        (Luminance, UnsignedShort),
        (Bgra, UnsignedInt8888),
        (Abgr, UnsignedByte),
        (Bgra, UnsignedByte),
    ] {
        assert_same_as_through_floats(&shorts, encoding(format, ty));
    }
    for format in [Rgb, Bgr] {
        assert_same_as_through_floats(&shorts[1000..][..3 * 103], encoding(format, UnsignedByte));
    }
    let floats = Vec::from_iter((-100..1100).flat_map(|step| (step as f32 / 1000.0).to_ne_bytes()));
    assert_same_as_through_floats(&floats, encoding(Rgb, Float));
}
