//! Each game's thumbnail, which `cargo xtask gallery` renders.

use std::collections::BTreeMap;

use sightline_engine::ui::egui::{
    ColorImage, Image, Rect, TextureHandle, TextureOptions, Ui, pos2, vec2,
};

use crate::menus::theme::{ROUNDING, SURFACE};

macro_rules! thumbnails {
    ($($name:literal),*) => {
        &[$(($name, include_bytes!(concat!("../../pictures/", $name, ".jpg")))),*]
    };
}

const JPEGS: &[(&str, &[u8])] = thumbnails![
    "tour",
    "adventure",
    "fps",
    "racing",
    "rts",
    "fighting",
    "platformer",
    "vr",
    "moba",
    "arpg",
    "horror",
    "launch",
    "sandbox"
];

/// The thumbnails loaded so far. A game without one gets a blank card.
#[derive(Default)]
pub(super) struct Thumbnails(BTreeMap<&'static str, Option<TextureHandle>>);

impl Thumbnails {
    /// Fills `rect`, and crops what does not fit.
    pub(super) fn paint(&mut self, ui: &Ui, name: &'static str, rect: Rect) {
        let Some(texture) = self.0.entry(name).or_insert_with(|| load(ui, name)) else {
            ui.painter().rect_filled(rect, ROUNDING, SURFACE);
            return;
        };
        let wider = rect.aspect_ratio() / texture.aspect_ratio();
        let part =
            Rect::from_center_size(pos2(0.5, 0.5), vec2(wider.min(1.0), wider.recip().min(1.0)));
        Image::new(&*texture).uv(part).corner_radius(ROUNDING).paint_at(ui, rect);
    }
}

fn load(ui: &Ui, name: &str) -> Option<TextureHandle> {
    let (_, jpeg) = JPEGS.iter().find(|(other, _)| *other == name)?;
    let picture = image::load_from_memory(jpeg).ok()?.into_rgb8();
    let size = [picture.width(), picture.height()].map(|side| side as usize);
    Some(ui.ctx().load_texture(name, ColorImage::from_rgb(size, &picture), TextureOptions::LINEAR))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_game_has_a_thumbnail() {
        for game in sightline_games::GAMES {
            let (_, jpeg) = super::JPEGS.iter().find(|it| it.0 == game.name).expect(game.name);
            assert_eq!(image::load_from_memory(jpeg).unwrap().width(), 640);
        }
    }
}
