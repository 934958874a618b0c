//! Parses glTF's two containers: plain JSON (`.gltf`) and binary (`.glb`).

use std::io::{BufReader, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use sightline_camera::file::from_json;

use super::error::{Result, check_limit, refuse};
use super::limits::MAX_JSON_BYTES;
use super::schema::{Asset, Document};
use crate::text;

const MAGIC: &[u8] = b"glTF";
const HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

/// Whether these bytes look like glTF, valid or not: a GLB header, or JSON with an `asset` key.
pub fn is_gltf(bytes: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct HasAsset {
        #[serde(rename = "asset")]
        _asset: IgnoredAny,
    }
    bytes.starts_with(MAGIC)
        || serde_json::from_reader::<_, HasAsset>(BufReader::new(text::decode(bytes))).is_ok()
}

/// Returns the document, and the binary chunk if there is one.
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

    let mut json = None;
    let mut binary = None;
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

    check_limit(json.len() as u64, MAX_JSON_BYTES, "bytes of JSON")?;
    let mut utf8 = Vec::with_capacity(json.len());
    text::decode(json)
        .read_to_end(&mut utf8)
        .map_err(|error| format!("cannot be read: {error}"))?;
    // Some exporters pad the chunk with zeros, where the specification asks for spaces.
    let json = &utf8[..utf8.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];

    // Nearly all files parse directly, which is faster and needs less memory than a `Value`.
    if let Ok(document) = serde_json::from_slice::<Document>(json) {
        check_version(&document.asset)?;
        return Ok(document);
    }

    // The specification also allows `1.0` or `1e2` for an integer, and asks that the last of two
    // equal keys wins. A derived `Deserialize` rejects both, so normalize the JSON first.
    let mut value: Value =
        serde_json::from_slice(json).map_err(|error| explain_syntax_error(json, &error))?;
    convert_whole_numbers(&mut value);
    // glTF 1.0 has another schema, and its version is the more useful error.
    if let Ok(file) = Versioned::deserialize(&value) {
        check_version(&file.asset)?;
    }
    let document: Document = serde_path_to_error::deserialize(value)
        .map_err(|error| format!("it is not valid glTF JSON: {error}; export it as glTF 2.0"))?;
    check_version(&document.asset)?;
    Ok(document)
}

/// Gives the same causes as the readers of Sightline's own files, such as a decimal comma.
fn explain_syntax_error(json: &[u8], error: &serde_json::Error) -> String {
    if error.is_eof() {
        return format!("the file is truncated: {error}; copy or export it again");
    }
    match str::from_utf8(json).ok().and_then(|text| from_json::<IgnoredAny>(text).err()) {
        Some(explained) => {
            format!("it is not valid glTF JSON; fix it, or export it as glTF 2.0: {explained}")
        }
        None => format!("it is not valid glTF JSON: {error}; export it as glTF 2.0"),
    }
}

/// Turns each non-negative float with no fractional part into an integer. Float fields accept
/// both. serde_json limits the nesting depth, which bounds the recursion.
fn convert_whole_numbers(value: &mut Value) {
    match value {
        Value::Array(items) => {
            for item in items {
                convert_whole_numbers(item);
            }
        }
        Value::Object(fields) => {
            for field in fields.values_mut() {
                convert_whole_numbers(field);
            }
        }
        Value::Number(number) if number.is_f64() => {
            if let Some(float) = number.as_f64()
                && float.fract() == 0.0
                && (0.0..u64::MAX as f64).contains(&float)
            {
                *value = Value::from(float as u64);
            }
        }
        _ => {}
    }
}

fn check_version(asset: &Asset) -> Result<()> {
    let version = &asset.version;
    if version.is_empty() {
        refuse!("it is not glTF: it has no `asset.version`; export it as glTF 2.0");
    }
    if version.split('.').next() != Some("2") {
        refuse!("it is glTF version {version}; export it as glTF 2.0");
    }
    // A later 2.x file is backward compatible, unless `minVersion` says that it is not.
    if let Some(minimum) = asset.min_version.as_ref().filter(|minimum| *minimum != "2.0") {
        refuse!("its `asset.minVersion` requires glTF {minimum}; export it as glTF 2.0");
    }
    Ok(())
}
