//! JSON arrays that move their items to a temporary file as they grow.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;

/// An array keeps about this much text in memory.
const CHUNK_BYTES: usize = 64 << 10;

/// An append-only file that holds chunks of many arrays. Clones share the file.
#[derive(Clone, Debug)]
pub(super) struct Spool(Arc<Mutex<File>>);

impl Spool {
    pub(super) fn new(file: File) -> Self {
        Self(Arc::new(Mutex::new(file)))
    }

    fn file(&self) -> MutexGuard<'_, File> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn append(&self, chunk: &[u8]) -> io::Result<Range<u64>> {
        let mut file = self.file();
        let start = file.seek(SeekFrom::End(0))?;
        file.write_all(chunk)?;
        Ok(start..start + chunk.len() as u64)
    }

    fn copy_to(&self, chunk: &Range<u64>, out: &mut dyn Write) -> io::Result<()> {
        let mut bytes = vec![0; (chunk.end - chunk.start) as usize];
        let mut file = self.file();
        file.seek(SeekFrom::Start(chunk.start))?;
        file.read_exact(&mut bytes)?;
        out.write_all(&bytes)
    }
}

/// A JSON array with one item per line, which makes it easy to trim by hand.
#[derive(Clone, Debug, Default)]
pub(super) struct JsonArray {
    /// The places of its older text in the spool.
    chunks: Vec<Range<u64>>,
    /// Its newest text.
    tail: Vec<u8>,
}

impl JsonArray {
    pub(super) fn is_empty(&self) -> bool {
        self.chunks.is_empty() && self.tail.is_empty()
    }

    pub(super) fn push(&mut self, item: &impl Serialize, spool: Option<&Spool>) {
        let separator: &[u8] = if self.is_empty() { b"\n" } else { b",\n" };
        self.tail.extend_from_slice(separator);
        serde_json::to_writer(&mut self.tail, item).expect("scenario items have only string keys");
        // If the disk is full, the text stays in memory, and the next item tries again.
        if self.tail.len() >= CHUNK_BYTES
            && let Some(Ok(chunk)) = spool.map(|spool| spool.append(&self.tail))
        {
            self.chunks.push(chunk);
            self.tail.clear();
        }
    }

    /// `spool` must be the one that [`push`](Self::push) was given.
    pub(super) fn write(&self, spool: Option<&Spool>, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"[")?;
        if let Some(spool) = spool {
            for chunk in &self.chunks {
                spool.copy_to(chunk, out)?;
            }
        }
        out.write_all(&self.tail)?;
        out.write_all(b"]")
    }
}
