//! Where the text of the rig in play comes from, and where it is saved.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::output::{Output, create_numbered};

pub(crate) struct RigText {
    game: &'static str,
    /// A built-in rig has none until it is first saved.
    path: Option<PathBuf>,
    /// The text as it was read or last saved.
    text: String,
}

impl RigText {
    pub(crate) fn built_in(game: &'static str, text: &str) -> Self {
        Self { game, path: None, text: text.to_owned() }
    }

    pub(crate) fn in_file(game: &'static str, path: &Path) -> Self {
        Self { game, path: Some(path.to_owned()), text: String::new() }
    }

    pub(super) fn read(&mut self) -> Result<&str> {
        if let Some(path) = &self.path {
            let text = fs::read_to_string(path);
            self.text = text.with_context(|| format!("cannot edit {} as UTF-8", path.display()))?;
        }
        Ok(&self.text)
    }

    /// Gives the file that it went to. One that somebody else has changed meanwhile is not written
    /// over: the text goes to a new file in the current folder, as a built-in rig's does.
    pub(super) fn save(&mut self, text: String) -> Result<&Path> {
        let is_as_read = |path: &PathBuf| fs::read_to_string(path).is_ok_and(|it| it == self.text);
        let path = match self.path.clone().filter(is_as_read) {
            Some(path) => path,
            None => {
                let created =
                    create_numbered(|number| format!("{}-rig-{number}.toml", self.game).into());
                created.context("cannot save a rig in the current folder")?.0
            }
        };
        Output::check(&path)?.write(text.as_bytes())?;
        self.text = text;
        Ok(self.path.insert(path))
    }
}
