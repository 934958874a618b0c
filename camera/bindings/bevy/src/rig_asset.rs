//! Rig files as assets.

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use sightline_camera::Rig;

/// A rig. Load one from a TOML file, or add one that you built in code to `Assets<RigAsset>`.
///
/// Cameras follow changes to it, and keep their state. With Bevy's `file_watcher` feature, that
/// includes each save of its file. A file with an error is logged, and the last good rig keeps running.
#[derive(Asset, Clone, Debug, TypePath)]
pub struct RigAsset(pub Rig);

#[derive(TypePath)]
pub(crate) struct RigLoader;

impl AssetLoader for RigLoader {
    type Asset = RigAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> Result<RigAsset, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Ok(RigAsset(Rig::from_toml(&text)?))
    }

    /// A `Handle<RigAsset>` loads a file of any name. Plain `toml` is left for the game's own loaders.
    fn extensions(&self) -> &[&str] {
        &["rig.toml"]
    }
}
