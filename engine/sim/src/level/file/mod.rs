//! Level files: TOML that lists walls, towers, trees and the like, each carved by a generator.

mod builder;
mod dressing;
mod land;
mod stuff;
mod towers;
mod values;
mod walls;
mod wild;

use std::collections::BTreeMap;

use serde::Deserialize;
use sightline_camera::file::{self, FileError};
use sightline_camera::math::Angles;
use toml::Spanned;

use super::Level;
use crate::scene::Environment;
use builder::{Builder, MAX_TRIANGLES, Piece, stand};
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
    time: Time,
    sun: Option<Bearing>,
    /// The distance over which haze hides half of what is behind it.
    haze: Option<Length>,
    haze_color: Option<Hex>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Time {
    #[default]
    Day,
    GoldenHour,
    Night,
}

/// The way that one would face to look at the sun.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bearing {
    yaw_deg: Degrees,
    pitch_deg: Degrees,
}

/// Pieces that belong together, and move together.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Place {
    at: Point,
    yaw_deg: Degrees,
    copies: Copies,
    mesas: Vec<Spanned<land::Mesa>>,
    lakes: Vec<Spanned<land::Lake>>,
    patches: Vec<Spanned<land::Patch>>,
    blocks: Vec<Spanned<walls::Block>>,
    walls: Vec<Spanned<walls::Wall>>,
    arches: Vec<Spanned<walls::Arch>>,
    stairs: Vec<Spanned<walls::Stairs>>,
    towers: Vec<Spanned<towers::Tower>>,
    pillars: Vec<Spanned<towers::Pillar>>,
    trees: Vec<Spanned<wild::Tree>>,
    rocks: Vec<Spanned<wild::Rock>>,
    scatter: Vec<Spanned<wild::Scatter>>,
    braziers: Vec<Spanned<dressing::Brazier>>,
    banners: Vec<Spanned<dressing::Banner>>,
    markers: Vec<Spanned<dressing::Mark>>,
    zones: Vec<Spanned<dressing::Volume>>,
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
        for (place, turn_deg) in
            places.iter().flat_map(|place| place.copies.turns_deg().map(move |turn| (place, turn)))
        {
            builder.place = stand(place.at.0, place.yaw_deg.0 + turn_deg);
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
    /// Every piece, with where it starts in the file.
    fn pieces(&self) -> impl Iterator<Item = (usize, &dyn Piece)> {
        fn each(list: &[Spanned<impl Piece>]) -> impl Iterator<Item = (usize, &dyn Piece)> {
            list.iter().map(|piece| (piece.span().start, piece.get_ref() as &dyn Piece))
        }
        let land = each(&self.mesas).chain(each(&self.lakes)).chain(each(&self.patches));
        let square = each(&self.blocks).chain(each(&self.walls)).chain(each(&self.arches));
        let built = square.chain(each(&self.stairs)).chain(each(&self.towers));
        let wild = each(&self.trees).chain(each(&self.rocks)).chain(each(&self.scatter));
        let dressing = each(&self.pillars).chain(each(&self.braziers)).chain(each(&self.banners));
        let marks = each(&self.markers).chain(each(&self.zones));
        land.chain(built).chain(wild).chain(dressing).chain(marks)
    }
}

impl Lighting {
    fn environment(&self) -> Environment {
        let mut environment = match self.time {
            Time::Day => Environment::DAY,
            Time::GoldenHour => Environment::GOLDEN_HOUR,
            Time::Night => Environment::NIGHT,
        };
        if let Some(Bearing { yaw_deg, pitch_deg }) = self.sun {
            let angles = Angles::new(yaw_deg.0.into(), pitch_deg.0.into());
            environment.sun.direction = angles.forward().as_vec3();
        }
        let fog = &mut environment.fog;
        fog.half_distance_m = self.haze.map_or(fog.half_distance_m, |haze| haze.0);
        fog.color = self.haze_color.map_or(fog.color, |hex| hex.0);
        environment
    }
}
