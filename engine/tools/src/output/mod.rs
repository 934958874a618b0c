//! Every file that a command writes goes through this module.
//!
//! A command's outputs form a transaction, held by [`Outputs`]:
//!
//! 1. [`protect`](Outputs::protect) each file that the run reads.
//! 2. [`claim`](Outputs::claim) each output before the work starts. This refuses a path that cannot
//!    be written or must not be replaced, and locks an existing file against other runs.
//! 3. [`open`](Outputs::open) or [`write`](Outputs::write) each one. A new file is written in place,
//!    so that it can be followed live and survives a crash. The replacement for an existing file
//!    `F` is written to a draft, `F.partial-N`.
//! 4. [`commit`](Outputs::commit) renames every draft over its old file, or none.
//!
//! Dropping [`Outputs`] without a commit replaces nothing. Files that a player saves from inside a
//! game, such as photos, use [`save_capture`] and its relatives.

mod encode;
mod file;
mod kind;
mod save;

use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use image::RgbaImage;
use tempfile::TempDir;

use crate::terminal;
pub use encode::encode_png;
use file::{RegularFile, is_same_file, resolve};
pub(crate) use file::{remove_unfinished, report_unfinished};
pub use kind::OutputKind;
pub use save::{replace_file, save_capture, save_numbered};

/// The `--force` option of every command that writes files.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct Force {
    /// Let an output replace a file of another kind. A file that the run reads is never replaced.
    #[arg(long)]
    force: bool,
}

/// The files that one run of a command writes.
pub struct Outputs {
    force: bool,
    /// Each file that the run reads, with the option or argument that led to it.
    inputs: Vec<(&'static str, PathBuf)>,
    /// The option that claimed each resolved path.
    claimed: BTreeMap<PathBuf, &'static str>,
    outputs: Vec<Output>,
    /// Whether a failure keeps what was written. Until the work starts, there is nothing to keep.
    keeps_data: bool,
}

/// A handle to one of the [`Outputs`].
#[derive(Clone, Copy)]
pub struct OutputId(usize);

struct Output {
    option: &'static str,
    /// The path as the user wrote it.
    path: PathBuf,
    kind: OutputKind,
    destination: Destination,
}

enum Destination {
    Stdout,
    /// A pipe or a device, which holds no data to lose.
    Stream,
    File(RegularFile),
}

impl Outputs {
    /// Starts a transaction with no outputs.
    pub fn new(Force { force }: Force) -> Self {
        Self {
            force,
            inputs: Vec::new(),
            claimed: BTreeMap::new(),
            outputs: Vec::new(),
            keeps_data: false,
        }
    }

    /// Declares files that the run reads through `source`, an option or argument. Call it before
    /// any [`claim`](Self::claim).
    pub fn protect(
        &mut self,
        source: &'static str,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) {
        self.inputs.extend(paths.into_iter().map(|path| (source, path.as_ref().to_owned())));
    }

    /// Reserves the path that `option` names, if it was given. The file is not changed.
    pub fn claim(
        &mut self,
        option: &'static str,
        path: Option<&Path>,
        kind: OutputKind,
    ) -> Result<Option<OutputId>> {
        let Some(path) = path else { return Ok(None) };
        let destination = self.check(option, path, kind)?;
        let key = match &destination {
            Destination::Stdout => {
                terminal::reserve_stdout();
                Some(PathBuf::from("-"))
            }
            Destination::Stream => None,
            Destination::File(file) => Some(file.target().to_owned()),
        };
        self.claimed.extend(key.map(|key| (key, option)));
        self.outputs.push(Output { option, path: path.to_owned(), kind, destination });
        Ok(Some(OutputId(self.outputs.len() - 1)))
    }

    /// Creates a folder for [`write_in_series`](Self::write_in_series), and checks each
    /// existing file in it that `is_in_series` accepts by name.
    pub fn prepare_folder(
        &self,
        option: &'static str,
        folder: &Path,
        kind: OutputKind,
        is_in_series: impl Fn(&str) -> bool,
    ) -> Result<()> {
        ensure!(folder != "-", "{option} writes several files; give it a folder, not `-`");
        let entries = fs::create_dir_all(folder)
            .and_then(|()| tempfile::tempfile_in(folder))
            .and_then(|_| fs::read_dir(folder))
            .map_err(|error| write_error(folder, &error))?;
        for entry in entries {
            let name = entry.map_err(|error| write_error(folder, &error))?.file_name();
            if name.to_str().is_some_and(&is_in_series) {
                self.check(option, &folder.join(name), kind)?;
            }
        }
        Ok(())
    }

    /// Whether there is no output at all.
    pub fn is_empty(&self) -> bool {
        self.outputs.is_empty()
    }

    /// Whether the only output is standard output, and its reader has exited.
    pub fn is_unread(&self) -> bool {
        terminal::is_stdout_closed()
            && self.outputs.iter().all(|output| matches!(output.destination, Destination::Stdout))
    }

    /// Marks the start of the work. After this, a failure keeps the data and says where it is.
    pub fn keep_data_on_failure(&mut self) {
        self.keeps_data = true;
    }

    /// Opens an output that is written during the run. Flush the writer before the commit.
    pub fn open(&mut self, id: OutputId) -> Result<Box<dyn Write>> {
        self.open_with(id, RegularFile::create).map_err(|error| self.error(id, &error))
    }

    /// Writes a whole output, once the work is done.
    pub fn write(
        &mut self,
        id: OutputId,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let written = self.open_with(id, RegularFile::create_or_draft).and_then(|out| {
            let mut out = BufWriter::new(out);
            contents(&mut out)?;
            out.flush()
        });
        written.map_err(|error| self.error(id, &error))
    }

    /// Writes an image in the format that its file name asks for.
    pub fn write_image(&mut self, id: OutputId, image: &RgbaImage) -> Result<()> {
        let output = &self.outputs[id.0];
        debug_assert_eq!(output.kind, OutputKind::Image);
        let bytes = encode::encode(image, encode::format_of(&output.path)?)?;
        self.write(id, |out| out.write_all(&bytes))
    }

    /// Claims and writes one image in a folder from [`prepare_folder`](Self::prepare_folder).
    pub fn write_series_image(
        &mut self,
        option: &'static str,
        path: &Path,
        image: &RgbaImage,
    ) -> Result<()> {
        let bytes = encode::encode(image, encode::format_of(path)?)?;
        self.write_in_series(option, path, OutputKind::Image, &bytes)
    }

    /// Claims and writes one file in a folder from [`prepare_folder`](Self::prepare_folder).
    pub fn write_in_series(
        &mut self,
        option: &'static str,
        path: &Path,
        kind: OutputKind,
        bytes: &[u8],
    ) -> Result<()> {
        if let Some(id) = self.claim(option, Some(path), kind)? {
            self.write(id, |out| out.write_all(bytes))?;
            // A long series would otherwise use up the process's file descriptors.
            if let Destination::File(file) = &mut self.outputs[id.0].destination {
                file.unlock();
            }
        }
        Ok(())
    }

    /// An unnamed temporary file for data that will end up in output `id`. It is on the output's
    /// own disk, because the system's temporary folder may be held in memory.
    pub fn scratch_file(&self, id: OutputId) -> Result<File> {
        tempfile::tempfile_in(self.scratch_place(id)).map_err(|error| self.error(id, &error))
    }

    /// The same as a folder, for another program's files. Dropping it removes it.
    pub fn scratch_folder(&self, id: OutputId) -> Result<TempDir> {
        TempDir::with_prefix_in("sightline.partial-", self.scratch_place(id))
            .map_err(|error| self.error(id, &error))
    }

    fn scratch_place(&self, id: OutputId) -> PathBuf {
        match &self.outputs[id.0].destination {
            Destination::File(file) => file.folder().to_owned(),
            Destination::Stdout | Destination::Stream => std::env::temp_dir(),
        }
    }

    /// The error for a failed write to output `id`.
    pub fn error(&self, id: OutputId, error: &io::Error) -> anyhow::Error {
        write_error(&self.outputs[id.0].path, error)
    }

    /// Replaces every old file with its draft. On an error, none has been replaced.
    pub fn commit(mut self) -> Result<()> {
        self.keeps_data = true;
        self.for_each_file(RegularFile::prepare_commit)?;
        if let Err(error) = self.for_each_file(RegularFile::commit) {
            if let Err(error) = self.for_each_file(RegularFile::roll_back) {
                terminal::error(error.context("cannot restore an old file"));
            }
            return Err(error);
        }
        self.outputs.clear();
        Ok(())
    }

    fn for_each_file(&mut self, step: fn(&mut RegularFile) -> io::Result<()>) -> Result<()> {
        for Output { path, destination, .. } in &mut self.outputs {
            if let Destination::File(file) = destination {
                step(file).map_err(|error| write_error(path, &error))?;
            }
        }
        Ok(())
    }

    fn open_with(
        &mut self,
        id: OutputId,
        create: fn(&mut RegularFile) -> io::Result<File>,
    ) -> io::Result<Box<dyn Write>> {
        let output = &mut self.outputs[id.0];
        Ok(match &mut output.destination {
            Destination::Stdout => Box::new(terminal::Stdout),
            Destination::Stream => Box::new(OpenOptions::new().append(true).open(&output.path)?),
            Destination::File(file) => Box::new(create(file)?),
        })
    }

    /// Decides whether `option` may write to `path`.
    fn check(&self, option: &str, path: &Path, kind: OutputKind) -> Result<Destination> {
        let name = path.display();
        kind.check_extension(path)?;
        if is_stdout(path) {
            if let Some(other) = self.claimed.get(Path::new("-")) {
                bail!("{option} and {other} both name standard output; give each its own file");
            }
            ensure!(
                kind.is_text() || !io::stdout().is_terminal(),
                "{option} will not write {} to a terminal; redirect it, or name a file",
                kind.description()
            );
            return Ok(Destination::Stdout);
        }
        // Opening a pipe only to test it would show its reader an end of file.
        if is_stream(path) {
            return Ok(Destination::Stream);
        }

        let target = resolve(path).map_err(|error| write_error(path, &error))?;
        if let Some((source, _)) = self.inputs.iter().find(|input| is_same_file(&input.1, &target))
        {
            bail!(
                "{option} and {source} both use {name}, which this run reads; give the output its \
                 own file. Not even --force replaces an input"
            );
        }
        if let Some(other) = self.claimed.get(&target) {
            bail!("{option} and {other} both name {name}; give each its own file");
        }
        let file = RegularFile::claim(target).map_err(|error| write_error(path, &error))?;
        ensure!(
            self.force || !file.has_old_data() || kind.matches(file.target()),
            "{option} would replace {name}, which is not {}; choose another path, or add --force",
            kind.description()
        );
        Ok(Destination::File(file))
    }
}

impl Drop for Outputs {
    /// Handles a failed run: keeps what it wrote and says where, or removes it if no work was done.
    fn drop(&mut self) {
        if !self.keeps_data {
            return;
        }
        let mut kept: BTreeMap<&str, Vec<PathBuf>> = BTreeMap::new();
        for output in &mut self.outputs {
            if let Destination::File(file) = &mut output.destination
                && let Some(path) = file.keep_data()
            {
                kept.entry(output.option).or_default().push(path);
            }
        }
        for (option, paths) in kept {
            let more = match paths.len() - 1 {
                0 => String::new(),
                more => format!(", and {more} more beside it"),
            };
            terminal::note(format_args!("this run's {option} is in {}{more}", paths[0].display()));
        }
    }
}

/// Says why `path` cannot be written, and what to do.
fn write_error(path: &Path, error: &io::Error) -> anyhow::Error {
    let remedy = match error.kind() {
        io::ErrorKind::NotFound => "create its folder first, or choose another path",
        io::ErrorKind::IsADirectory => "give the name of a file",
        io::ErrorKind::StorageFull => "free some space, or choose another disk",
        io::ErrorKind::ResourceBusy => "give each run its own file",
        _ => "choose a path that you can write to",
    };
    anyhow!("cannot write {}: {error}; {remedy}", path.display())
}

fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path.as_os_str() == *name)
}

fn is_stream(path: &Path) -> bool {
    // These names may lead to a regular file, but it is one that the shell has opened for us.
    path.starts_with("/dev/fd")
        || path == "/dev/stderr"
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// `path` and, if it is a glTF file, the buffers and images that it refers to: the files to
/// [`protect`](Outputs::protect).
pub fn with_gltf_resources(path: Option<&Path>) -> Vec<PathBuf> {
    let Some(path) = path else { return Vec::new() };
    let mut files = sightline_sim::gltf::referenced_files(path).unwrap_or_default();
    files.push(path.to_owned());
    files
}
