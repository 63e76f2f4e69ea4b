//! Pixel formats and transfer.

#[derive(Clone, Copy, Default)]
pub(crate) struct PixelStore {}

#[derive(Clone, Copy, Default)]
pub(crate) struct TransferModes {}

#[derive(Default)]
pub(crate) struct Transfer {
    pub modes: TransferModes,
}

#[derive(Default)]
pub(crate) struct PixelState {
    pub pack: PixelStore,
    pub unpack: PixelStore,
    pub transfer: Transfer,
}
