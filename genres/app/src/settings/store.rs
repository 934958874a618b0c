//! The settings' file. Whatever is in it that this version cannot read, it never writes over.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use sightline_camera::file::from_toml;

use super::merge::merge;
use super::{Settings, VERSION};
use crate::output::create_numbered;
use crate::verdict::say;

/// The settings, and the file that they are kept in.
#[derive(Default)]
pub(crate) struct Store {
    pub(crate) settings: Settings,
    /// There is none where nothing may be written.
    path: Option<PathBuf>,
    /// The settings as they were when last read or saved.
    stored: Settings,
    /// What the player should be told about it.
    pub(crate) trouble: Option<String>,
}

impl Store {
    /// Reads the file in the platform's folder for settings.
    pub(crate) fn open() -> Self {
        let folders = ProjectDirs::from("", "", "sightline");
        Self::at(folders.map(|folders| folders.config_dir().join("settings.toml")))
    }

    fn at(path: Option<PathBuf>) -> Self {
        let mut store = Self { path, ..Self::default() };
        store.settings = store.read().unwrap_or_default();
        store.stored = store.settings.clone();
        store
    }

    /// Writes the settings if they have changed. A failure is told, and is no reason to stop.
    pub(crate) fn save(&mut self) {
        if self.settings == self.stored {
            return;
        }
        let before = std::mem::replace(&mut self.stored, self.settings.clone());
        // The file may have been edited, or written by a newer version, since it was read.
        let merged = self.read().and_then(|theirs| merge(&before, &self.settings, &theirs));
        if let Some(path) = self.path.clone()
            && let Err(error) = replace(&path, merged.as_ref().unwrap_or(&self.settings))
        {
            self.tell(format!("cannot save the settings in {}: {error}", path.display()));
        }
    }

    /// What the file holds. If that cannot be used, it is moved away, or else `path` is given up.
    fn read(&mut self) -> Option<Settings> {
        const UNSAVED: &str = "It is left as it is, and changes will not be saved";
        let path = self.path.clone()?;
        let trouble = match fs::read(&path).map(|bytes| parse(&bytes)) {
            Ok(Ok(settings)) => return Some(settings),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return None,
            Ok(Err(Fault::Damaged(why))) => match set_aside(&path) {
                Ok(aside) => {
                    let (path, aside) = (path.display(), aside.display());
                    self.tell(format!("{path} is damaged, and has been moved to {aside}: {why}"));
                    return None;
                }
                Err(error) => {
                    format!("is damaged, and cannot be moved ({error}). {UNSAVED}: {why}")
                }
            },
            Ok(Err(Fault::Newer)) => format!("is from a newer Sightline. {UNSAVED}"),
            Err(error) => format!("cannot be read ({error}). {UNSAVED}"),
        };
        self.path = None;
        self.tell(format!("{} {trouble}", path.display()));
        None
    }

    fn tell(&mut self, trouble: String) {
        say(format_args!("warning: {trouble}"));
        self.trouble = trouble.lines().next().map(str::to_owned);
    }
}

enum Fault {
    Newer,
    Damaged(String),
}

fn parse(bytes: &[u8]) -> Result<Settings, Fault> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: f64,
    }
    let text = str::from_utf8(bytes).map_err(|_| Fault::Damaged("it is not UTF-8".into()))?;
    if from_toml::<Versioned>(text).is_ok_and(|file| file.version > VERSION as f64) {
        return Err(Fault::Newer);
    }
    let settings: Settings = from_toml(text).map_err(|error| Fault::Damaged(error.to_string()))?;
    settings.check().map(|()| settings).map_err(Fault::Damaged)
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let (aside, _) =
        create_numbered(|number| path.with_extension(format!("damaged-{number}.toml")))?;
    fs::rename(path, &aside).map(|()| aside)
}

/// After a crash or a power cut, the file is the old one or the new one, and whole.
fn replace(path: &Path, settings: &Settings) -> io::Result<()> {
    // A link to a file kept elsewhere stays a link.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(toml::to_string(settings).map_err(io::Error::other)?.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|error| error.error)
}

#[cfg(test)]
mod tests {
    use sightline_engine::input::{Bindings, Control, Key, MouseButton};
    use sightline_engine::render::Quality;
    use tempfile::TempDir;

    use super::*;

    /// As version 1 wrote it. It must open whole in every later version.
    const VERSION_1: &str = include_str!("../../tests/settings-1.toml");

    fn folder_with(text: &str) -> (TempDir, PathBuf) {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("settings.toml");
        fs::write(&path, text).unwrap();
        (folder, path)
    }

    fn change(store: &mut Store) {
        let before = store.settings.preferences("fps");
        let mut now = before;
        now.comfort[2].shake = 0.25;
        store.settings.take_change("fps", &before, &now);
        store.save();
    }

    #[test]
    fn version_1_opens_whole_and_a_change_keeps_the_rest() {
        let (folder, path) = folder_with(VERSION_1);
        change(&mut Store::at(Some(path.clone())));
        let store = Store::at(Some(path));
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
        assert_eq!((fs::read_dir(&folder).unwrap().count(), &store.trouble), (1, &None));
    }

    #[test]
    fn what_another_run_saved_meanwhile_is_kept() {
        let (_folder, path) = folder_with(VERSION_1);
        let [mut first, mut second] = [(); 2].map(|()| Store::at(Some(path.clone())));
        let before = first.settings.preferences("racing");
        let mut now = before;
        (now.most_fps, now.comfort[2].bob, now.bindings[0]) = (None, 0.5, Bindings::NONE);
        first.settings.take_change("racing", &before, &now);
        first.save();
        change(&mut second);

        let settings = Store::at(Some(path)).settings;
        let (fps, racing) = (settings.preferences("fps"), settings.preferences("racing"));
        assert_eq!((fps.most_fps, fps.comfort[2].bob, fps.comfort[2].shake), (None, 0.5, 0.25));
        assert!(racing.bindings[0] == Bindings::NONE && fps.bindings[0] != Bindings::NONE);
    }

    #[test]
    fn a_damaged_file_is_set_aside_and_never_over_another() {
        let (folder, path) = folder_with("");
        let faults = ["[display", "ui = 1", "[display]\nui_scale = nan", "version = 0"];
        for (number, text) in (1..).zip(faults) {
            fs::write(&path, text).unwrap();
            let mut store = Store::at(Some(path.clone()));
            change(&mut store);
            let aside = folder.path().join(format!("settings.damaged-{number}.toml"));
            assert_eq!(fs::read_to_string(aside).unwrap(), text);
            assert!(store.trouble.as_ref().unwrap().contains("damaged"));
            assert!(fs::read_to_string(&path).unwrap().contains("shake = 0.25"));
        }
    }

    #[test]
    fn a_newer_file_is_left_alone_even_if_it_comes_while_a_game_runs() {
        const NEWER: &str = "version = 2\nhologram = true\n";
        let (folder, path) = folder_with(VERSION_1);
        let mut running = Store::at(Some(path.clone()));
        fs::write(&path, NEWER).unwrap();
        for store in [&mut running, &mut Store::at(Some(path.clone()))] {
            change(store);
            assert!(store.trouble.as_ref().unwrap().contains("newer"));
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), NEWER);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn no_damage_to_the_file_makes_its_reader_panic() {
        const ODD: [&str; 8] = ["", "-1", "1e999", "nan", "[", "\"", "\n", "é"];
        let (mut random, mut opened) = (fastrand::Rng::with_seed(11), 0);
        for _ in 0..2000 {
            let at = random.usize(..VERSION_1.len());
            let text =
                [&VERSION_1[..at], random.choice(ODD).unwrap(), &VERSION_1[at + 1..]].concat();
            if let Ok(settings) = parse(text.as_bytes()) {
                assert!(settings.preferences("fps").ui_scale.is_finite());
                opened += 1;
            }
        }
        assert!((20..1000).contains(&opened), "{opened}");
    }
}
