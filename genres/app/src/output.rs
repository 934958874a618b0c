//! Files that a command writes. They are tried before the work starts, and a run that fails leaves
//! whatever was there before.

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, RgbaImage};

/// A file that is being written. Dropped without [`finish`](Self::finish), it leaves no trace.
#[derive(Debug)]
pub(crate) struct Output {
    /// Where the user asked for it.
    path: PathBuf,
    /// Where the bytes go meanwhile.
    draft: Draft,
}

#[derive(Debug)]
enum Draft {
    /// Nothing has been written yet.
    Unopened,
    /// A pipe or a device, which has nothing to lose and is not ours to remove.
    Stream,
    /// A new file in its final place, so that a crash leaves what was written by then.
    InPlace,
    /// A new file beside the one that it will replace.
    Beside { draft: PathBuf, old: PathBuf },
}

impl Output {
    /// Checks that `path` can be written, and leaves it as it is.
    pub(crate) fn check(path: &Path) -> Result<Self> {
        let output = || Self { path: path.to_owned(), draft: Draft::Unopened };
        // Opening a pipe just to try it would show its reader the end.
        if !is_stream(path) {
            output().open()?;
        }
        Ok(output())
    }

    /// Whether its name asks for a JPEG picture.
    pub(crate) fn is_jpeg(&self) -> bool {
        ImageFormat::from_path(&self.path).is_ok_and(|format| format == ImageFormat::Jpeg)
    }

    /// Starts writing.
    pub(crate) fn open(&mut self) -> Result<File> {
        self.open_draft().map_err(|error| self.error(&error))
    }

    /// Writes the whole file at once.
    pub(crate) fn write(mut self, bytes: &[u8]) -> Result<()> {
        self.open()?.write_all(bytes).map_err(|error| self.error(&error))?;
        self.finish()
    }

    /// Puts what was written in its place.
    pub(crate) fn finish(mut self) -> Result<()> {
        if let Draft::Beside { draft, old } = &self.draft {
            fs::rename(draft, old).map_err(|error| self.error(&error))?;
        }
        self.draft = Draft::Unopened;
        Ok(())
    }

    /// Keeps what a failed run wrote, without replacing anything, and says where it is.
    pub(crate) fn salvage(mut self) -> PathBuf {
        match std::mem::replace(&mut self.draft, Draft::Unopened) {
            Draft::Beside { draft, .. } => draft,
            Draft::Unopened | Draft::Stream | Draft::InPlace => self.path.clone(),
        }
    }

    /// Says why this file cannot be written, and what to do.
    pub(crate) fn error(&self, error: &io::Error) -> anyhow::Error {
        let remedy = match error.kind() {
            io::ErrorKind::NotFound => "create its folder first, or choose another path",
            io::ErrorKind::IsADirectory => "give the name of a file",
            io::ErrorKind::StorageFull => "free some space, or choose another disk",
            _ => "choose a path that you can write to",
        };
        anyhow!("cannot write {}: {error}; {remedy}", self.path.display())
    }

    fn open_draft(&mut self) -> io::Result<File> {
        if is_stream(&self.path) {
            self.draft = Draft::Stream;
            return OpenOptions::new().append(true).open(&self.path);
        }
        let Ok(old) = self.path.canonicalize() else {
            let file = File::create(&self.path)?;
            self.draft = Draft::InPlace;
            return Ok(file);
        };
        // Renaming would replace even a file that is read-only, so ask for leave to write it.
        let permissions = OpenOptions::new().append(true).open(&old)?.metadata()?.permissions();
        let (draft, file) = create_numbered(|number| {
            let mut name = OsString::from(&old);
            name.push(format!(".partial-{number}"));
            name.into()
        })?;
        self.draft = Draft::Beside { draft, old };
        // Some file systems have no permissions to copy.
        file.set_permissions(permissions).ok();
        Ok(file)
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let unfinished = match &self.draft {
            Draft::Unopened | Draft::Stream => return,
            // If the path is a link, what was made is the file that it leads to.
            Draft::InPlace => self.path.canonicalize().unwrap_or_else(|_| self.path.clone()),
            Draft::Beside { draft, .. } => draft.clone(),
        };
        // The error that led here is the one to report.
        fs::remove_file(unfinished).ok();
    }
}

/// Saves what a player made as `GAME-KIND-N.ENDING` in the current folder, and gives a line for them
/// to read. A file that cannot be saved is no reason to end a game.
pub(crate) fn keep(game: &str, kind: &str, ending: &str, bytes: &[u8]) -> String {
    let created = create_numbered(|number| format!("{game}-{kind}-{number}.{ending}").into());
    match created.and_then(|(path, mut file)| file.write_all(bytes).map(|()| path)) {
        Ok(path) => format!("Saved {}", path.display()),
        Err(error) => format!("Cannot save a {kind} in the current folder: {error}"),
    }
}

/// A picture as the bytes of a PNG file.
pub(crate) fn png(picture: &RgbaImage) -> Result<Vec<u8>> {
    let mut bytes = io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).context("cannot encode the picture")?;
    Ok(bytes.into_inner())
}

/// The same as a JPEG file, which is a tenth of the size.
pub(crate) fn jpeg(picture: &RgbaImage) -> Result<Vec<u8>> {
    const QUALITY: u8 = 85;
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, QUALITY);
    encoder.encode_image(picture).context("cannot encode the picture")?;
    Ok(bytes)
}

/// Creates the first of `name(1)`, `name(2)` and so on that does not exist yet.
pub(crate) fn create_numbered(name: impl Fn(u32) -> PathBuf) -> io::Result<(PathBuf, File)> {
    let mut number = 1;
    loop {
        let path = name(number);
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            result => return result.map(|file| (path, file)),
        }
    }
}

/// Those of `options` that have a path, as [`check_distinct`] takes them.
pub(crate) fn given<'a, const N: usize>(
    options: [(&'a str, Option<&'a Path>); N],
) -> Vec<(&'a str, &'a Path)> {
    options.into_iter().filter_map(|(option, path)| Some((option, path?))).collect()
}

/// Refuses an output that is also an input or another output. Each path comes with its option.
pub(crate) fn check_distinct(inputs: &[(&str, &Path)], outputs: &[(&str, &Path)]) -> Result<()> {
    for (index, (option, path)) in
        outputs.iter().enumerate().filter(|(_, (_, path))| !is_stream(path))
    {
        for (other, other_path) in inputs.iter().chain(&outputs[..index]) {
            if resolve(path)? == resolve(other_path)? {
                bail!("{option} and {other} both name {}; give each its own file", path.display());
            }
        }
    }
    Ok(())
}

/// One spelling for each file, whether or not it exists yet.
fn resolve(path: &Path) -> Result<PathBuf> {
    let absolute =
        std::path::absolute(path).with_context(|| format!("`{}` is no path", path.display()))?;
    let in_folder = || Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?));
    Ok(absolute.canonicalize().ok().or_else(in_folder).unwrap_or(absolute))
}

fn is_stream(path: &Path) -> bool {
    // `/dev/stdout` may lead to a plain file, but one that the shell has opened and is using.
    path.starts_with("/dev/fd")
        || ["/dev/stdout", "/dev/stderr"].map(Path::new).contains(&path)
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_link_to_a_file_that_is_not_there_yet_is_written_through() {
        let folder = tempfile::tempdir().unwrap();
        let [link, file] = ["link", "file"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink(&file, &link).unwrap();

        let output = Output::check(&link).unwrap();
        assert!(link.is_symlink() && !file.exists());
        output.write(b"new").unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
    }
}
