//! The forms of a context's functions for a browser, where nothing can block. Elsewhere they block as the plain ones do,
//! so one program serves both.

use afterglow_process::HostedDevice;
use afterglow_renderer::{ReadMode, StartedReads};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::{Config, Context, Error};

impl Context {
    /// [`for_window`](Self::for_window), in the form that a browser needs for a page's first context.
    pub async fn for_window_async(
        window: impl HasWindowHandle + HasDisplayHandle + Send + Sync + 'static,
        size: [u32; 2],
        config: Config,
    ) -> Result<Self, Error> {
        HostedDevice::shared_async().await.map_err(Error::device)?;
        Self::for_window(window, size, config)
    }

    /// [`offscreen`](Self::offscreen), in the form that a browser needs for a page's first context.
    pub async fn offscreen_async(size: [u32; 2], config: Config) -> Result<Self, Error> {
        HostedDevice::shared_async().await.map_err(Error::device)?;
        Self::offscreen(size, config)
    }

    /// Waits until the GPU has done all that came before, and so every query has its result. In a browser, the plain
    /// [`finish`](Self::finish) only flushes.
    pub async fn finish_async(&self) {
        self.finish();
        let device = self.with(|gl| gl.device().clone());
        device.catch_up().await;
    }

    /// Runs commands that read from the GPU, such as [`read_pixels`](Self::read_pixels) and
    /// [`get_tex_image`](Self::get_tex_image). A browser refuses those anywhere else.
    ///
    /// There, `read` is called twice: to start the reads, which give zeros, and again when they have arrived. So it
    /// must make the same calls each time, and draw nothing. The pixels are those of the time of the first call.
    ///
    /// ```
    /// # use afterglow::*;
    /// # pollster::block_on(async {
    /// let gl = Context::offscreen_async([64, 64], Config::default()).await?;
    /// gl.clear_color(1.0, 0.0, 0.0, 1.0);
    /// gl.clear(ClearMask::COLOR);
    ///
    /// let mut pixel = [0u8; 4];
    /// gl.read_async(|gl| gl.read_pixels([9, 9], [1, 1], PixelFormat::Rgba, PixelType::UnsignedByte, &mut pixel)).await;
    /// assert_eq!(pixel, [255, 0, 0, 255]);
    /// # Ok::<(), Error>(()) }).unwrap();
    /// ```
    pub async fn read_async<T>(&self, mut read: impl FnMut(&Self) -> T) -> T {
        if self.with(|gl| gl.device().can_wait()) {
            return read(self);
        }
        let enter = |mode| self.with(|gl| gl.replace_read_mode(mode));
        enter(ReadMode::Starting(StartedReads::default()));
        read(self);
        let ReadMode::Starting(started) = enter(ReadMode::Waiting) else { unreachable!("only this changes the mode") };
        self.finish_async().await;
        enter(ReadMode::Finishing(started));
        let result = read(self);
        enter(ReadMode::Waiting);
        result
    }

    /// [`screenshot`](Self::screenshot), in the form that a browser needs.
    pub async fn screenshot_async(&self) -> Result<Vec<u8>, Error> {
        self.read_async(Self::screenshot).await
    }
}
