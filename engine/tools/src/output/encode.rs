//! Image formats for screenshots and photos.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, bail};
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, RgbaImage};

const JPEG_QUALITY: u8 = 85;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Png,
    Jpeg,
}

/// The format that a file name asks for. A name with no extension, such as a pipe's, gets PNG.
pub(super) fn format_of(path: &Path) -> Result<Format> {
    let Some(extension) = path.extension() else { return Ok(Format::Png) };
    match extension.to_string_lossy().to_lowercase().as_str() {
        "png" => Ok(Format::Png),
        "jpg" | "jpeg" | "jfif" => Ok(Format::Jpeg),
        other => bail!(
            "cannot write {}: `.{other}` is not a supported image format; use PNG (.png) or JPEG \
             (.jpg, .jpeg)",
            path.display()
        ),
    }
}

pub(super) fn encode(image: &RgbaImage, format: Format) -> Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    let encoded = match format {
        Format::Png => image.write_to(&mut bytes, ImageFormat::Png),
        Format::Jpeg => JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(image),
    };
    encoded.context("cannot encode the image")?;
    Ok(bytes.into_inner())
}

/// The bytes of a PNG file.
pub fn encode_png(image: &RgbaImage) -> Result<Vec<u8>> {
    encode(image, Format::Png)
}
