//! The self-test's results as a self-contained HTML page.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;

use super::{Check, Outcome, totals};
use crate::bench::{escaped, page_head};

const STYLE: &str = "section { gap: 1em } figure { margin: 0; width: 270px } img { max-width: 100% } \
    figcaption { overflow-wrap: anywhere } .passed { color: #6fdc8c } .failed { color: #ff6b6b }";
const JPEG_QUALITY: u8 = 90;

/// `machine` has a title and some lines for each part of the machine.
pub(crate) fn html(
    out: &mut dyn Write,
    machine: &[(&str, Vec<String>)],
    checks: &[Check],
) -> io::Result<()> {
    writeln!(out, "{}<style>{STYLE}</style><dl>", page_head("Sightline self-test"))?;
    for (title, lines) in machine {
        let lines: Vec<_> = lines.iter().map(|line| escaped(line)).collect();
        writeln!(out, "<dt>{title}<dd>{}", lines.join("<br>"))?;
    }
    writeln!(out, "</dl><h2>{}</h2>", totals(checks))?;
    for check in checks.iter().filter(|check| matches!(check.outcome, Outcome::Failed(_))) {
        writeln!(out, "<p class=failed>{}: {}", check.group, check.name)?;
    }
    for group in checks.chunk_by(|a, b| a.group == b.group) {
        writeln!(out, "<h2>{}</h2><section>", group[0].group)?;
        for Check { name, outcome, image, .. } in group {
            write!(out, "<figure>")?;
            if let Some(image) = image {
                let mut jpeg = Vec::new();
                let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY);
                encoder.encode_image(image).map_err(io::Error::other)?;
                let data = BASE64_STANDARD.encode(jpeg);
                write!(out, "<img alt='{name}' src='data:image/jpeg;base64,{data}'>")?;
            }
            let label = outcome.label();
            let class = label.to_lowercase();
            let detail = escaped(outcome.detail());
            writeln!(
                out,
                "<figcaption><b class='{class}'>{name}: {label}</b><br>{detail}</figcaption></figure>"
            )?;
        }
        writeln!(out, "</section>")?;
    }
    Ok(())
}
