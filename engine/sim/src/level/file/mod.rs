//! Level files: TOML that lists walls, towers, trees and other pieces. Each kind of piece has a
//! procedural generator.

mod builder;
mod nature;
mod props;
mod stuff;
mod terrain;
mod towers;
mod values;
mod walls;

use std::collections::BTreeMap;

use serde::Deserialize;
use sightline_camera::file::{self, FileError};
use sightline_camera::math::Angles;
use toml::Spanned;

use super::Level;
use crate::scene::Environment;
use builder::{Builder, MAX_TRIANGLES, Piece, upright};
use stuff::Stuff;
use values::{Copies, Degrees, Hex, Length, Point, Version};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelFile {
    #[serde(rename = "version")]
    _version: Version,
    #[serde(default)]
    light: Lighting,
    #[serde(default)]
    palette: BTreeMap<Stuff, Hex>,
    places: Vec<Place>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Lighting {
    time: TimeOfDay,
    sun: Option<SunDirection>,
    /// The distance at which the fog's opacity is one half.
    haze: Option<Length>,
    haze_color: Option<Hex>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum TimeOfDay {
    #[default]
    Day,
    GoldenHour,
    Night,
}

/// The direction towards the sun.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SunDirection {
    yaw_deg: Degrees,
    pitch_deg: Degrees,
}

/// A group of pieces with a shared transform.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Place {
    at: Point,
    yaw_deg: Degrees,
    copies: Copies,
    mesas: Vec<Spanned<terrain::Mesa>>,
    lakes: Vec<Spanned<terrain::Lake>>,
    patches: Vec<Spanned<terrain::Patch>>,
    blocks: Vec<Spanned<walls::Block>>,
    walls: Vec<Spanned<walls::Wall>>,
    arches: Vec<Spanned<walls::Arch>>,
    stairs: Vec<Spanned<walls::Stairs>>,
    towers: Vec<Spanned<towers::Tower>>,
    pillars: Vec<Spanned<towers::Pillar>>,
    trees: Vec<Spanned<nature::Tree>>,
    rocks: Vec<Spanned<nature::Rock>>,
    scatter: Vec<Spanned<nature::Scatter>>,
    braziers: Vec<Spanned<props::Brazier>>,
    banners: Vec<Spanned<props::Banner>>,
    markers: Vec<Spanned<props::MarkerPiece>>,
    zones: Vec<Spanned<props::ZonePiece>>,
}

impl Level {
    /// Builds the level that a level file describes. The same text always gives the same level.
    ///
    /// ```
    /// # use sightline_sim::level::Level;
    /// let level = Level::from_toml(r#"
    ///     version = 1
    ///     [[places]]
    ///     blocks = [{ at = [0, -1, 0], size = [20, 1, 20], cap = "paving" }]
    ///     markers = [{ name = "spawn", at = [0, 0, 5] }]
    /// "#)?;
    /// assert_eq!((level.colliders.len(), level.spawns.len()), (1, 1));
    /// # Ok::<(), sightline_camera::file::FileError>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self, FileError> {
        let text = file::without_bom(text);
        let LevelFile { light, palette, places, .. } = file::from_toml(text)?;
        let mut builder = Builder::new(palette);
        builder.level.scene.environment = light.environment();
        let copies =
            places.iter().flat_map(|place| place.copies.yaws_deg().map(move |yaw| (place, yaw)));
        for (place, copy_yaw_deg) in copies {
            builder.place = upright(place.at.0, place.yaw_deg.0 + copy_yaw_deg);
            for (offset, piece) in place.pieces() {
                piece.build(&mut builder);
                if builder.is_full() {
                    let why = format!(
                        "with this piece the level has over {MAX_TRIANGLES} triangles: \
                         use fewer pieces, or lower their counts"
                    );
                    return Err(FileError::at(text, offset, why));
                }
            }
        }
        Ok(builder.finish())
    }
}

impl Place {
    /// Every piece, with its byte offset in the file.
    fn pieces(&self) -> impl Iterator<Item = (usize, &dyn Piece)> {
        fn each(list: &[Spanned<impl Piece>]) -> impl Iterator<Item = (usize, &dyn Piece)> {
            list.iter().map(|piece| (piece.span().start, piece.get_ref() as &dyn Piece))
        }
        let terrain = each(&self.mesas).chain(each(&self.lakes)).chain(each(&self.patches));
        let rectangular = each(&self.blocks).chain(each(&self.walls)).chain(each(&self.arches));
        let buildings = rectangular.chain(each(&self.stairs)).chain(each(&self.towers));
        let nature = each(&self.trees).chain(each(&self.rocks)).chain(each(&self.scatter));
        let props = each(&self.pillars).chain(each(&self.braziers)).chain(each(&self.banners));
        let markers = each(&self.markers).chain(each(&self.zones));
        terrain.chain(buildings).chain(nature).chain(props).chain(markers)
    }
}

impl Lighting {
    fn environment(&self) -> Environment {
        let mut environment = match self.time {
            TimeOfDay::Day => Environment::DAY,
            TimeOfDay::GoldenHour => Environment::GOLDEN_HOUR,
            TimeOfDay::Night => Environment::NIGHT,
        };
        if let Some(SunDirection { yaw_deg, pitch_deg }) = self.sun {
            let angles = Angles::new(yaw_deg.0.into(), pitch_deg.0.into());
            environment.sun.direction = angles.forward().as_vec3();
        }
        let fog = &mut environment.fog;
        fog.half_distance_m = self.haze.map_or(fog.half_distance_m, |haze| haze.0);
        fog.color = self.haze_color.map_or(fog.color, |hex| hex.0);
        environment
    }
}
