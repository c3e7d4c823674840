//! Writes a picture to a file atomically.

use std::path::Path;

use cardfold_support::file::{ImageFormat, write_atomically};

use super::{Picture, PictureError};

impl Picture {
    /// Writes an SVG or a PNG, depending on the extension of `path`. The write is atomic, so a
    /// failure leaves an existing file unchanged.
    ///
    /// A symbolic link is followed, even if its target does not exist yet. A named pipe or a device
    /// is written to directly, so the call blocks until a pipe has a reader.
    ///
    /// ```
    /// use cardfold_paperfold::{Folds, Pattern, picture::Picture};
    /// # let directory = tempfile::tempdir()?;
    /// let path = directory.path().join("dragon.svg");
    /// Picture::new(Pattern::REGULAR, Folds::new(8)?, 256)?.save(&path)?;
    /// assert!(std::fs::read_to_string(path)?.starts_with("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Returns an error if `path` has another extension, the SVG would be too large, the file is
    /// read-only, or the write fails.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), PictureError> {
        let path = path.as_ref();
        let bytes = match ImageFormat::from_path(path).ok_or(PictureError::UnknownFormat)? {
            ImageFormat::Svg => self.svg()?.into_bytes(),
            ImageFormat::Png => self.png()?,
        };
        Ok(write_atomically(path, &bytes)?)
    }
}
