//! The two wrappings of a glTF file: plain JSON, and the binary container.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::error::{Result, at_most, refuse};
use super::limits::MAX_JSON_BYTES;
use super::schema::{Asset, Document};

const MAGIC: &[u8] = b"glTF";
const HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// Whether these bytes are meant as glTF, sound or not: the binary container, or JSON with `asset`.
pub fn is_gltf(bytes: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Marked {
        #[serde(rename = "asset")]
        _asset: IgnoredAny,
    }
    let json = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    bytes.starts_with(MAGIC) || serde_json::from_slice::<Marked>(json).is_ok()
}

/// The document, and the binary chunk if there is one.
pub(super) fn open(bytes: &[u8]) -> Result<(Document, Option<&[u8]>)> {
    if bytes.is_empty() {
        refuse!("the file is empty; export it again");
    }
    if bytes.starts_with(b"version https://git-lfs") {
        refuse!("this is a Git LFS pointer, not the model; run `git lfs pull`");
    }
    let (json, binary) = if bytes.starts_with(MAGIC) { split(bytes)? } else { (bytes, None) };
    Ok((parse(json)?, binary))
}

fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let word = |bytes: &[u8], at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk);
        word.map(|word| u32::from_le_bytes(*word) as usize)
    };
    let (Some(version), Some(length)) = (word(bytes, 4), word(bytes, 8)) else {
        refuse!("the file is truncated inside its header; copy or export it again");
    };
    if version != 2 {
        refuse!("it is binary glTF version {version}; export it as glTF 2.0");
    }
    let Some(mut rest) = bytes.get(HEADER_BYTES..length) else {
        refuse!(
            "the file is truncated: it has {} bytes and its header says {length}; copy or export it again",
            bytes.len()
        );
    };

    let (mut json, mut binary) = (None, None);
    while rest.len() >= CHUNK_HEADER_BYTES {
        let (header, body) = rest.split_at(CHUNK_HEADER_BYTES);
        let Some((chunk, after)) = word(header, 0).and_then(|size| body.split_at_checked(size))
        else {
            refuse!("the file is truncated: a chunk runs past its end; copy or export it again");
        };
        match &header[4..] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
        rest = after;
    }
    Ok((json.ok_or("the file has no JSON chunk; export it again")?, binary))
}

fn parse(json: &[u8]) -> Result<Document> {
    #[derive(Deserialize)]
    struct Versioned {
        asset: Asset,
    }

    at_most(json.len() as u64, MAX_JSON_BYTES, "bytes of JSON")?;
    if json.starts_with(b"\xFF\xFE") || json.starts_with(b"\xFE\xFF") {
        refuse!("the file is UTF-16, and glTF must be UTF-8; save it as that");
    }
    let json = json.strip_prefix(BYTE_ORDER_MARK).unwrap_or(json);
    // Some exporters pad the chunk with zeros, where the specification asks for spaces.
    let json = &json[..json.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];

    let check = |asset: &Asset| match asset.version.as_str() {
        "" => Err("it is not glTF: it has no `asset.version`; export it as glTF 2.0".to_owned()),
        version if version.split('.').next() == Some("2") => Ok(()),
        version => Err(format!("it is glTF version {version}; export it as glTF 2.0")),
    };
    match serde_json::from_slice::<Document>(json) {
        Ok(document) => check(&document.asset).map(|()| document),
        Err(error) if error.is_eof() => {
            refuse!("the file is truncated: {error}; copy or export it again")
        }
        Err(error) => {
            // Version 1 fails to parse as version 2, and its version is the better thing to say.
            serde_json::from_slice(json).map_or(Ok(()), |file: Versioned| check(&file.asset))?;
            refuse!("it is not valid glTF JSON: {error}; export it as glTF 2.0")
        }
    }
}
