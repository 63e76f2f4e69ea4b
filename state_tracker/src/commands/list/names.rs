//! The ten encodings of the names in `glCallLists`.

use bytemuck::pod_read_unaligned as read;

gl_enum! {
    /// How `glCallLists`' names are stored.
    pub enum ListNameType {
        Byte = BYTE,
        UnsignedByte = UNSIGNED_BYTE,
        Short = SHORT,
        UnsignedShort = UNSIGNED_SHORT,
        Int = INT,
        UnsignedInt = UNSIGNED_INT,
        Float = FLOAT,
        TwoBytes = _2_BYTES,
        ThreeBytes = _3_BYTES,
        FourBytes = _4_BYTES,
    }
}

impl ListNameType {
    pub(super) fn size(self) -> usize {
        match self {
            Self::Byte | Self::UnsignedByte => 1,
            Self::Short | Self::UnsignedShort | Self::TwoBytes => 2,
            Self::ThreeBytes => 3,
            Self::Int | Self::UnsignedInt | Self::Float | Self::FourBytes => 4,
        }
    }

    /// The offset from the list base. A negative one wraps.
    pub(super) fn decode(self, bytes: &[u8]) -> u32 {
        match self {
            Self::Byte => read::<i8>(bytes) as u32,
            Self::Short => read::<i16>(bytes) as u32,
            Self::UnsignedShort => read::<u16>(bytes).into(),
            Self::Int | Self::UnsignedInt => read(bytes),
            Self::Float => read::<f32>(bytes) as i32 as u32,
            Self::UnsignedByte | Self::TwoBytes | Self::ThreeBytes | Self::FourBytes => {
                bytes.iter().fold(0, |name, &byte| name << 8 | u32::from(byte))
            }
        }
    }
}
