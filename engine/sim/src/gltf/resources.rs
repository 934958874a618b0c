//! Loads the bytes of buffers and images, from data URIs or relative paths. It never uses a
//! network.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

use super::error::{Result, check_limit, error_context, refuse};
use super::limits::MAX_BYTES;
use super::schema::{Buffer, Document};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(super) fn read_file(path: &Path) -> Result<Vec<u8>> {
    read_start(path, u64::MAX)
}

/// Reads at most `wanted` bytes, so that many small buffers that name one large file stay cheap.
fn read_start(path: &Path, wanted: u64) -> Result<Vec<u8>> {
    let unreadable = |error| format!("cannot be read: {error}; check the path");
    let metadata = std::fs::metadata(path).map_err(unreadable)?;
    // A pipe or a device might never end.
    if !metadata.is_file() {
        refuse!("is not a regular file; check the path");
    }
    let size = metadata.len().min(wanted);
    check_limit(size, MAX_BYTES, "bytes")?;
    let mut bytes = Vec::with_capacity(size as usize);
    let file = std::fs::File::open(path).map_err(unreadable)?;
    file.take(size).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

/// Loads each buffer, truncated to its `byteLength`.
pub(super) fn buffers<'a>(
    document: &Document,
    binary: Option<&'a [u8]>,
    folder: Option<&Path>,
) -> Result<Vec<Cow<'a, [u8]>>> {
    let lengths = document.buffers.iter().map(|buffer| buffer.byte_length);
    check_limit(lengths.fold(0, u64::saturating_add), MAX_BYTES, "bytes of buffers")?;

    let load = |index: usize, buffer: &Buffer| {
        let length = buffer.byte_length as usize;
        let bytes = match (&buffer.uri, binary) {
            _ if length == 0 => Cow::Borrowed(&[][..]),
            (Some(uri), _) => {
                let mut bytes = fetch(uri, folder, buffer.byte_length)?;
                bytes.truncate(length);
                Cow::Owned(bytes)
            }
            (None, Some(binary)) if index == 0 => {
                Cow::Borrowed(&binary[..length.min(binary.len())])
            }
            (None, _) => {
                refuse!("its data is missing: it has no `uri` and no binary chunk; export it again")
            }
        };
        if bytes.len() < length {
            let name =
                buffer.uri.as_deref().filter(|uri| !uri.starts_with("data:")).unwrap_or("its data");
            refuse!(
                "{name} is truncated: {} bytes of {length}; copy or export it again",
                bytes.len()
            );
        }
        Ok(bytes)
    };
    let buffers = document.buffers.iter().enumerate();
    buffers
        .map(|(index, buffer)| load(index, buffer).map_err(error_context("buffer", index)))
        .collect()
}

/// Decodes a `data:` URI, or reads up to `wanted` bytes from a relative path.
pub(super) fn fetch(uri: &str, folder: Option<&Path>, wanted: u64) -> Result<Vec<u8>> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (kind, payload) =
            data.split_once(',').ok_or("its data URI has no comma; export it again")?;
        let payload: Cow<'_, [u8]> = percent_decode_str(payload).into();
        if !kind.ends_with(";base64") {
            return Ok(payload.into_owned());
        }
        return BASE64.decode(payload).map_err(|error| {
            format!("its data URI is not valid base64 ({error}); export it again")
        });
    }

    let name = decode_path(uri);
    let has_scheme = name.split('/').next().is_some_and(|first| first.contains(':'));
    if has_scheme || name.starts_with('/') {
        refuse!(
            "the URI `{uri}` is not a relative path, and nothing is fetched from a network or an \
             absolute path; put the file beside the model and name it relatively"
        );
    }
    let Some(folder) = folder else {
        refuse!(
            "it needs the file `{name}`, but was not loaded from a folder; export it as one .glb"
        );
    };
    let path = resolve(uri, folder);
    if !path.exists() {
        refuse!(
            "the file `{name}` is missing; put it at {}, or export as one .glb",
            path.display()
        );
    }
    read_start(&path, wanted).map_err(|cause| format!("`{name}`: {cause}"))
}

/// The path of every buffer and image that is not embedded.
pub(super) fn referenced_files(document: &Document, folder: &Path) -> Vec<PathBuf> {
    let buffers = document.buffers.iter().map(|buffer| &buffer.uri);
    let images = document.images.iter().map(|image| &image.uri);
    let uris = buffers.chain(images).flatten().filter(|uri| !uri.starts_with("data:"));
    let paths: BTreeSet<PathBuf> = uris.map(|uri| resolve(uri, folder)).collect();
    paths.into_iter().collect()
}

/// The file that a URI names. It may not exist.
fn resolve(uri: &str, folder: &Path) -> PathBuf {
    let decoded = folder.join(decode_path(uri));
    // Some exporters leave a `%` in a file's name unescaped.
    let literal = folder.join(uri);
    if !decoded.exists() && !uri.contains('\\') && literal.exists() { literal } else { decoded }
}

fn decode_path(uri: &str) -> String {
    percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/")
}
