//! Loads and saves the settings file. It never overwrites text that it could not read.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use directories::ProjectDirs;

use super::read::{ReadError, SettingsFile};
use super::write::apply_changes;
use super::{Encoding, Settings};
use crate::output::{replace_file, save_numbered};
use crate::terminal;

/// The settings, and their file.
#[derive(Default)]
pub(crate) struct SettingsStore {
    pub(crate) settings: Settings,
    /// `None` if nothing may be written.
    path: Option<PathBuf>,
    /// The settings as they were when last read or saved.
    saved: Settings,
    /// The file's mistakes that have been reported. Each save reads the file again.
    reported: Vec<String>,
    /// The latest warning, for the menus to show.
    pub(crate) warning: Option<String>,
}

impl SettingsStore {
    /// Reads the file in the platform's configuration folder.
    pub(crate) fn open() -> Self {
        Self::at(Self::user_path())
    }

    /// The file that [`open`](Self::open) reads. It may not exist yet.
    pub(crate) fn user_path() -> Option<PathBuf> {
        let folders = ProjectDirs::from("", "", "sightline")?;
        Some(folders.config_dir().join("settings.toml"))
    }

    fn at(path: Option<PathBuf>) -> Self {
        let mut store = Self { path, ..Self::default() };
        if let Some((file, _)) = store.read() {
            store.saved = file.settings.clone();
            store.settings = file.settings;
        }
        store
    }

    /// Writes the settings if they have changed. A failure is a warning, and does not end the game.
    pub(crate) fn save(&mut self) {
        if self.settings == self.saved {
            return;
        }
        // The file may have been edited, or written by another run, since it was last read.
        let file = self.read();
        let Some(path) = self.path.clone() else { return };
        match self.write(&path, file) {
            Ok(()) => self.saved = self.settings.clone(),
            Err(error) => {
                self.warn(format!("cannot save the settings in {}: {error:#}", path.display()));
            }
        }
    }

    fn write(&self, path: &Path, file: Option<(SettingsFile, Encoding)>) -> Result<()> {
        let bytes = match file {
            Some((file, encoding)) => {
                encoding.encode(&apply_changes(file, &self.saved, &self.settings)?)
            }
            None => toml::to_string(&self.settings)?.into_bytes(),
        };
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        Ok(replace_file(path, &bytes)?)
    }

    /// Reads the file. If none of it can be used, it is moved aside, or else saving is disabled.
    fn read(&mut self) -> Option<(SettingsFile, Encoding)> {
        const NOT_SAVED: &str = "It is left as it is, and changes will not be saved";
        let path = self.path.clone()?;
        let problem = match fs::read(&path).map(|bytes| parse(&bytes)) {
            Ok(Ok((file, encoding))) => {
                for (line, warning) in &file.warnings {
                    if !self.reported.contains(warning) {
                        self.warn(format!("{}, line {line}: {warning}", path.display()));
                        self.reported.push(warning.clone());
                    }
                }
                return Some((file, encoding));
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => return None,
            Ok(Err(ReadError::Damaged(cause))) => match move_aside(&path) {
                Ok(aside) => {
                    let (path, aside) = (path.display(), aside.display());
                    self.warn(format!("{path} is damaged, and has been moved to {aside}: {cause}"));
                    return None;
                }
                Err(error) => {
                    format!("is damaged, and cannot be moved ({error}). {NOT_SAVED}: {cause}")
                }
            },
            Ok(Err(ReadError::NewerVersion)) => format!("is from a newer Sightline. {NOT_SAVED}"),
            Err(error) => format!("cannot be read ({error}). {NOT_SAVED}"),
        };
        self.path = None;
        self.warn(format!("{} {problem}", path.display()));
        None
    }

    fn warn(&mut self, warning: String) {
        terminal::warning(&warning);
        self.warning = warning.lines().next().map(str::to_owned);
    }
}

fn parse(bytes: &[u8]) -> Result<(SettingsFile, Encoding), ReadError> {
    let (text, encoding) = Encoding::decode(bytes)
        .map_err(|_| ReadError::Damaged("it is neither UTF-8 nor UTF-16".into()))?;
    Ok((SettingsFile::parse(&text)?, encoding))
}

fn move_aside(path: &Path) -> io::Result<PathBuf> {
    // The empty file reserves a free name, which the rename then takes.
    let aside = save_numbered(|number| path.with_extension(format!("damaged-{number}.toml")), &[])?;
    fs::rename(path, &aside).map(|()| aside)
}

#[cfg(test)]
mod tests {
    use sightline_engine::frame::Preferences;
    use sightline_engine::input::{Bindings, Control, Key, MouseButton, PadButton};
    use sightline_engine::render::Quality;
    use tempfile::TempDir;

    use super::*;

    /// A version 1 file with every key. Every later version must read all of it.
    const VERSION_1: &str = include_str!("../../tests/settings-1.toml");

    fn folder_with(text: &str) -> (TempDir, PathBuf) {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("settings.toml");
        fs::write(&path, text).unwrap();
        (folder, path)
    }

    fn change(store: &mut SettingsStore) {
        let before = store.settings.preferences("fps");
        let mut now = before;
        now.comfort[2].shake = 0.25;
        store.settings.apply_preferences("fps", &before, &now);
        store.save();
    }

    #[test]
    fn version_1_is_read_in_full_and_a_change_keeps_the_rest() {
        let (folder, path) = folder_with(VERSION_1);
        change(&mut SettingsStore::at(Some(path.clone())));
        let store = SettingsStore::at(Some(path));
        let (fps, racing) =
            (store.settings.preferences("fps"), store.settings.preferences("racing"));
        assert_eq!(
            (fps.quality, fps.most_fps, fps.ui_scale),
            (Some(Quality::Full), Some(120.0), 1.2)
        );
        assert!(fps.fullscreen && !fps.vsync && fps.headset.seated && fps.comfort[0].invert_y);
        assert_eq!(fps.comfort.map(|comfort| comfort.shake), [0.0, 1.0, 0.25, 1.0]);
        let space = Control::Key(Key::Space);
        assert_eq!(fps.bindings[0].control_for(space), Control::Mouse(MouseButton::Middle));
        assert_eq!(racing.bindings[0].control_for(space), Control::Key(Key::KeyG));
        assert_eq!((fs::read_dir(&folder).unwrap().count(), &store.warning), (1, &None));
    }

    #[test]
    fn what_another_run_saved_meanwhile_is_kept() {
        let (_folder, path) = folder_with(VERSION_1);
        let [mut first, mut second] = [(); 2].map(|()| SettingsStore::at(Some(path.clone())));
        let before = first.settings.preferences("racing");
        let mut now = before;
        now.most_fps = None;
        now.comfort[2].bob = 0.5;
        now.bindings[0] = Bindings::NONE;
        first.settings.apply_preferences("racing", &before, &now);
        first.save();
        change(&mut second);

        let settings = SettingsStore::at(Some(path)).settings;
        let (fps, racing) = (settings.preferences("fps"), settings.preferences("racing"));
        assert_eq!((fps.most_fps, fps.comfort[2].bob, fps.comfort[2].shake), (None, 0.5, 0.25));
        assert!(racing.bindings[0] == Bindings::NONE && fps.bindings[0] != Bindings::NONE);
    }

    #[test]
    fn a_damaged_file_is_moved_aside_without_replacing_another() {
        let (folder, path) = folder_with("");
        let faults =
            ["[display".to_owned(), "[[players]\nshake = 0".to_owned(), "prose\n".repeat(300)];
        for (number, text) in (1..).zip(faults) {
            fs::write(&path, &text).unwrap();
            let mut store = SettingsStore::at(Some(path.clone()));
            change(&mut store);
            let aside = folder.path().join(format!("settings.damaged-{number}.toml"));
            assert_eq!(fs::read_to_string(aside).unwrap(), text);
            assert!(store.warning.as_ref().unwrap().contains("damaged"));
            assert!(fs::read_to_string(&path).unwrap().contains("shake = 0.25"));
        }
    }

    #[test]
    fn a_newer_file_is_left_alone_even_if_it_comes_while_a_game_runs() {
        const NEWER: &str = "version = 2\nhologram = true\n";
        let (folder, path) = folder_with(VERSION_1);
        let mut running = SettingsStore::at(Some(path.clone()));
        fs::write(&path, NEWER).unwrap();
        for store in [&mut running, &mut SettingsStore::at(Some(path.clone()))] {
            change(store);
            assert!(store.warning.as_ref().unwrap().contains("newer"));
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), NEWER);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    /// What the file at `path` gives for `fps`.
    fn reopen(path: &Path) -> Preferences {
        SettingsStore::at(Some(path.to_owned())).settings.preferences("fps")
    }

    #[test]
    fn a_bad_value_costs_only_that_value_and_its_text_survives_a_save() {
        let (_folder, path) = folder_with(VERSION_1);
        let mut expected = reopen(&path);
        expected.ui_scale = 1.0;
        expected.comfort[2].shake = 0.25;
        for line in [
            "ui_scale = 9",
            "ui_scale = nan",
            "ui_scale = \"big\"",
            "ui_scale = 1,2",
            "ui_scale = [1.2",
            "ui_scale = \"1.2",
            "ui_scale =",
            "ui_scale: 1.2",
            "ui_scal = 1.2",
            "vsync = true",
        ] {
            let text = VERSION_1.replace("ui_scale = 1.2", line);
            fs::write(&path, &text).unwrap();
            let mut store = SettingsStore::at(Some(path.clone()));
            assert!(store.warning.as_ref().unwrap().contains("line 9: "), "{:?}", store.warning);
            change(&mut store);
            assert_eq!(store.reported.len(), 1, "{:?}", store.reported);
            assert!(fs::read_to_string(&path).unwrap().starts_with(&text), "{line}");
            assert_eq!(reopen(&path), expected, "{line}");
        }
    }

    #[test]
    fn a_non_breaking_space_is_named() {
        let (_folder, path) = folder_with("[display]\nui_scale\u{a0}= 1.2\n");
        assert!(SettingsStore::at(Some(path)).warning.unwrap().contains("non-breaking space"));
    }

    #[test]
    fn a_bad_binding_or_player_does_not_affect_the_others() {
        let (_folder, path) = folder_with(&VERSION_1.replace("Middle", "Centre"));
        let bindings = reopen(&path).bindings[0];
        let (space, south) = (Control::Key(Key::Space), Control::Pad(PadButton::South));
        assert_eq!(bindings.control_for(space), space);
        assert_eq!(bindings.control_for(south), Control::Pad(PadButton::LeftThumb));

        fs::write(&path, "players = [7, { comfort.shake = 0.5 }, {}, {}, {}]").unwrap();
        assert_eq!(reopen(&path).comfort.map(|comfort| comfort.shake), [1.0, 0.5, 1.0, 1.0]);
    }

    #[test]
    fn text_that_a_change_replaces_is_kept_as_a_comment() {
        for (text, kept) in [
            ("[display]\nui_scale = 9\n", "# ui_scale = 9"),
            (
                "[display]\n# My monitor\nmost_fps = 75 # Hz\n",
                "# # My monitor\n# most_fps = 75 # Hz",
            ),
            ("display = \"big\"\n", "# display = \"big\""),
            ("[players]\nname = \"Jo\"\n", "# name = \"Jo\""),
            ("players = [\"Jo\"]\n", "# \"Jo\""),
            ("[[players]]\n[[players.bindings.fps]]\nfrom = \"W\"\n", "# from = \"W\""),
        ] {
            let (_folder, path) = folder_with(text);
            let mut store = SettingsStore::at(Some(path.clone()));
            let before = store.settings.preferences("fps");
            let mut now = before;
            now.ui_scale = 1.1;
            now.most_fps = None;
            now.bindings[0].rebind(Control::Key(Key::KeyW), Control::Key(Key::KeyG), |_| false);
            store.settings.apply_preferences("fps", &before, &now);
            store.save();
            let saved = fs::read_to_string(&path).unwrap();
            assert!(saved.contains(kept), "{saved}");
            assert_eq!(
                (reopen(&path), SettingsStore::at(Some(path)).warning),
                (now, None),
                "{saved}"
            );
        }
    }

    #[test]
    fn a_change_is_saved_correctly_into_a_randomly_corrupted_file() {
        const NOISE: [&str; 8] = ["", "-1", "1e999", "nan", "[", "\"", "\n", "é"];
        let mut random = fastrand::Rng::with_seed(11);
        let mut opened = 0;
        for _ in 0..300 {
            let at = random.usize(..VERSION_1.len());
            let text =
                [&VERSION_1[..at], random.choice(NOISE).unwrap(), &VERSION_1[at + 1..]].concat();
            let Ok(file) = SettingsFile::parse(&text) else { continue };
            opened += 1;
            let before = file.settings.clone();
            let mut now = before.preferences("fps");
            now.vsync = !now.vsync;
            now.comfort[0].bob = 0.5;
            now.bindings[1].rebind(Control::Key(Key::KeyW), Control::Key(Key::KeyG), |_| false);
            let mut after = before.clone();
            after.apply_preferences("fps", &before.preferences("fps"), &now);
            let saved = apply_changes(file, &before, &after).unwrap();
            let reread = SettingsFile::parse(&saved).unwrap().settings;
            assert_eq!(reread.preferences("fps"), now, "{text}\nbecame\n{saved}");
        }
        assert!(opened > 240, "{opened}");
    }
}
