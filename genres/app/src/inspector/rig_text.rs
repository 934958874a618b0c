//! Loads and saves the text of the running rig.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::output::{replace_file, save_numbered};
use crate::settings::Encoding;

pub(crate) struct RigText {
    game: &'static str,
    /// The file that `--rig` named.
    watched: Option<PathBuf>,
    /// Where it was last read or saved. `None` for a built-in rig, until it is first saved.
    path: Option<PathBuf>,
    /// The contents as last read or saved.
    bytes: Vec<u8>,
    encoding: Encoding,
}

impl RigText {
    pub(crate) fn built_in(game: &'static str, text: &str) -> Self {
        Self { game, watched: None, path: None, bytes: text.into(), encoding: Encoding::default() }
    }

    pub(crate) fn in_file(game: &'static str, path: &Path) -> Self {
        let path = Some(path.to_owned());
        Self { watched: path.clone(), path, ..Self::built_in(game, "") }
    }

    /// Returns to the file that `--rig` named. Returns whether it differs from what was last read or
    /// saved.
    pub(super) fn reopen(&mut self) -> bool {
        self.path.clone_from(&self.watched);
        self.unchanged_path().is_none()
    }

    fn unchanged_path(&self) -> Option<PathBuf> {
        self.path.clone().filter(|path| fs::read(path).is_ok_and(|bytes| bytes == self.bytes))
    }

    /// The text, with LF line endings.
    pub(super) fn read(&mut self) -> Result<String> {
        if let Some(path) = &self.path {
            self.bytes =
                fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        }
        let (text, encoding) =
            Encoding::decode(&self.bytes).context("the rig is neither UTF-8 nor UTF-16")?;
        self.encoding = encoding;
        Ok(text)
    }

    /// Saves `text` in the encoding that was read, and returns the path. A built-in rig, or one whose
    /// file has changed since it was read, is saved to a new file in the current folder.
    pub(super) fn save(&mut self, text: &str) -> Result<&Path> {
        let bytes = self.encoding.encode(text);
        let path = match self.unchanged_path() {
            Some(path) => {
                replace_file(&path, &bytes)
                    .with_context(|| format!("cannot save {}", path.display()))?;
                path
            }
            None => {
                save_numbered(|number| format!("{}-rig-{number}.toml", self.game).into(), &bytes)
                    .context("cannot save a rig in the current folder")?
            }
        };
        self.bytes = bytes;
        Ok(self.path.insert(path))
    }
}
