//! The named materials of pieces, which a file selects with `stuff`. A level's palette can change
//! their colours.

use serde::Deserialize;

use crate::scene::{Color, Material, Pattern};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Stuff {
    Masonry,
    DarkMasonry,
    Trim,
    Paving,
    DarkPaving,
    Rock,
    Earth,
    Grass,
    Leaves,
    AutumnLeaves,
    Needles,
    Petals,
    Bark,
    Planks,
    Roof,
    Cloth,
    Gold,
    Iron,
    Embers,
    Snow,
    Water,
}

/// A render material. Colour is stored in the vertices, so all the stuffs that share a finish are
/// batched together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Finish {
    Plain,
    Masonry,
    Flagstones,
    Rock,
    Dirt,
    Grass,
    Planks,
    Wet,
    Glowing,
}

impl Stuff {
    pub(super) const fn appearance(self) -> (Finish, Color) {
        let (finish, rgb) = match self {
            Self::Masonry => (Finish::Masonry, 0xD8C6A8),
            Self::DarkMasonry => (Finish::Masonry, 0x77706E),
            Self::Trim => (Finish::Plain, 0xE4D6BA),
            Self::Paving => (Finish::Flagstones, 0xBFB29C),
            Self::DarkPaving => (Finish::Flagstones, 0x6E6866),
            Self::Rock => (Finish::Rock, 0x9C948C),
            Self::Earth => (Finish::Dirt, 0xB59468),
            Self::Grass => (Finish::Grass, 0x84A548),
            Self::Leaves => (Finish::Plain, 0x7BAB44),
            Self::AutumnLeaves => (Finish::Plain, 0xF29A35),
            Self::Needles => (Finish::Plain, 0x3A6B48),
            Self::Petals => (Finish::Plain, 0xFFF2D0),
            Self::Bark => (Finish::Plain, 0x6A4A35),
            Self::Planks => (Finish::Planks, 0x9A6C44),
            Self::Roof => (Finish::Plain, 0x3F6F80),
            Self::Cloth => (Finish::Plain, 0xB5303A),
            Self::Gold => (Finish::Plain, 0xF2BE4C),
            Self::Iron => (Finish::Plain, 0x3B3A42),
            Self::Embers => (Finish::Glowing, 0xFFA043),
            Self::Snow => (Finish::Plain, 0xF4F1F5),
            Self::Water => (Finish::Wet, 0x2F8FB0),
        };
        (finish, Color::hex(rgb))
    }
}

impl Finish {
    pub(super) const fn material(self) -> Material {
        let plain = Material::matte(Color::WHITE);
        match self {
            Self::Plain => plain,
            Self::Masonry => plain.patterned(Pattern::Masonry, 0.5),
            Self::Flagstones => plain.patterned(Pattern::Flagstones, 0.9),
            Self::Rock => plain.patterned(Pattern::Rock, 1.2),
            Self::Dirt => {
                let mut earth = plain.patterned(Pattern::Rock, 0.45);
                if let Some(surface) = &mut earth.surface {
                    surface.strength = 0.55;
                }
                earth
            }
            Self::Grass => plain.patterned(Pattern::Grass, 0.6),
            Self::Planks => plain.patterned(Pattern::Planks, 0.25),
            Self::Wet => Material::glossy(Color::WHITE, 0.25),
            Self::Glowing => Material::unlit(Color::WHITE.scaled(3.0)),
        }
    }
}
