//! Decodes an image to RGBA: PNG, JPEG, WebP, or Basis Universal in KTX2.

use std::io::Cursor;

use basisu::{DecodeFlags, TargetFormat, Transcoder};
use image::ImageReader;

use super::error::{Result, check_limit, refuse};
use super::limits::{MAX_IMAGE_SIDE, MAX_TEXELS};
use crate::scene::Texture;

const KTX2_MAGIC: &[u8] = b"\xABKTX 20\xBB";

/// `name` is for messages. `texels` is the file's total so far, which is checked before decoding.
pub(super) fn decode(bytes: &[u8], name: &str, texels: &mut u64) -> Result<Texture> {
    let mut check_size = |(width, height): (u32, u32)| {
        if width.max(height) > MAX_IMAGE_SIDE {
            refuse!(
                "{name} is {width}×{height}, over the limit of {MAX_IMAGE_SIDE} a side; scale it down"
            );
        }
        *texels += u64::from(width) * u64::from(height);
        check_limit(*texels, MAX_TEXELS, "texels")
    };
    if bytes.starts_with(KTX2_MAGIC) {
        let invalid = |error: basisu::Error| {
            format!(
                "{name} is not a valid KTX2 file of Basis Universal ({error:?}); encode the texture \
                 again as ETC1S or UASTC"
            )
        };
        let transcoder = Transcoder::new(bytes).map_err(invalid)?;
        let (width, height) = transcoder.base_dimensions();
        check_size((width, height))?;
        let rgba = transcoder.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE);
        return Ok(Texture { width, height, rgba: rgba.map_err(invalid)? });
    }

    let invalid = |error: &dyn std::fmt::Display| {
        format!("{name} is not a valid PNG, JPEG or WebP ({error}); save the texture again as one")
    };
    let reader =
        || ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|it| invalid(&it));
    check_size(reader()?.into_dimensions().map_err(|error| invalid(&error))?)?;
    let rgba = reader()?.decode().map_err(|error| invalid(&error))?.into_rgba8();
    let (width, height) = rgba.dimensions();
    Ok(Texture { width, height, rgba: rgba.into_raw() })
}
