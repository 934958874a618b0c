//! Parses a command line.

use std::ffi::OsString;
use std::path::Path;

use glam::DVec3;
use sightline_sim::text::escape;

const MAX_COORDINATE: f64 = 1e7;

/// Parses the command line, or prints clap's message and exits.
pub fn parse<P: clap::Parser>(arguments: &[OsString]) -> P {
    P::try_parse_from(arguments).unwrap_or_else(|error| {
        // clap quotes a bad argument, so the message comes from parsing escaped copies.
        let escaped = arguments.iter().map(|argument| escape(&argument.to_string_lossy()));
        P::try_parse_from(escaped).err().unwrap_or(error).exit()
    })
}

/// Parses a position that is written as `X,Y,Z`.
pub fn point(text: &str) -> Result<DVec3, String> {
    let coordinate =
        |part: &str| part.trim().parse().ok().filter(|it: &f64| it.abs() <= MAX_COORDINATE);
    match text.split(',').map(coordinate).collect::<Vec<_>>()[..] {
        [Some(x), Some(y), Some(z)] => Ok(DVec3::new(x, y, z)),
        _ => Err(format!("give three numbers of metres within ±{MAX_COORDINATE}, as in 4,0,-2.5")),
    }
}

/// The name that this program was started by, for advice that quotes a command.
pub(crate) fn program() -> String {
    let path = std::env::args_os().next().unwrap_or_default();
    Path::new(&path).file_stem().map_or("sightline".into(), |name| name.to_string_lossy().into())
}
