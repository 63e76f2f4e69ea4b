//! The targets, usages and parameters of buffer objects.

use crate::base::consts;

gl_enum! {
    /// A place where a buffer object can be bound.
    pub enum BufferTarget {
        Array = ARRAY_BUFFER,
        ElementArray = ELEMENT_ARRAY_BUFFER,
        PixelPack = PIXEL_PACK_BUFFER,
        PixelUnpack = PIXEL_UNPACK_BUFFER,
        CopyRead = COPY_READ_BUFFER,
        CopyWrite = COPY_WRITE_BUFFER,
    }

    /// How a program expects to use a buffer.
    #[derive(Default)]
    pub enum BufferUsage {
        StreamDraw = STREAM_DRAW,
        StreamRead = STREAM_READ,
        StreamCopy = STREAM_COPY,
        #[default]
        StaticDraw = STATIC_DRAW,
        StaticRead = STATIC_READ,
        StaticCopy = STATIC_COPY,
        DynamicDraw = DYNAMIC_DRAW,
        DynamicRead = DYNAMIC_READ,
        DynamicCopy = DYNAMIC_COPY,
    }

    /// A pointer that a buffer has.
    pub enum BufferPointerName {
        MapPointer = BUFFER_MAP_POINTER,
    }
}

numbered_gl_enum! {
    /// What a program does with a mapped buffer.
    #[derive(Default)]
    pub enum BufferAccess {
        ReadOnly = READ_ONLY,
        WriteOnly = WRITE_ONLY,
        #[default]
        ReadWrite = READ_WRITE,
    }

    /// A parameter of a buffer object.
    pub enum BufferParameterName {
        Size = BUFFER_SIZE,
        Usage = BUFFER_USAGE,
        Access = BUFFER_ACCESS,
        Mapped = BUFFER_MAPPED,
        AccessFlags = BUFFER_ACCESS_FLAGS,
        MapOffset = BUFFER_MAP_OFFSET,
        MapLength = BUFFER_MAP_LENGTH,
    }
}

bitflags::bitflags! {
    /// How `glMapBufferRange` maps.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct MapFlags: u32 {
        /// The program reads.
        const READ = consts::MAP_READ_BIT;
        /// The program writes.
        const WRITE = consts::MAP_WRITE_BIT;
        /// The range's contents are not needed.
        const INVALIDATE_RANGE = consts::MAP_INVALIDATE_RANGE_BIT;
        /// The buffer's contents are not needed.
        const INVALIDATE_BUFFER = consts::MAP_INVALIDATE_BUFFER_BIT;
        /// The program says which parts it wrote.
        const FLUSH_EXPLICIT = consts::MAP_FLUSH_EXPLICIT_BIT;
        /// The program promises not to change what an earlier draw still reads.
        const UNSYNCHRONIZED = consts::MAP_UNSYNCHRONIZED_BIT;
    }
}
