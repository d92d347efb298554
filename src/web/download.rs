//! Streams a file to the client in constant memory.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use actix_web::HttpResponse;
use actix_web::http::header::{ContentDisposition, DispositionParam, DispositionType};
use actix_web::web::Bytes;
use tokio::runtime::Handle;
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::work::{Work, Workers};
use super::{Failure, Reply, Site};
use crate::archive::catalogue::Query;
use crate::archive::{Archive, Export};
use crate::export::Format;

const CHUNK_BYTES: usize = 64 << 10;
/// A reader that takes nothing for this long gives up its turn.
const STALL: Duration = Duration::from_secs(60);
/// The same while others wait, who would otherwise be turned away before any turn came free.
const STALL_IN_A_CROWD: Duration = Duration::from_secs(4);

/// Every record that answers a query, as a file.
pub async fn records(site: &Site, query: Query, format: Format, stem: &str) -> Reply {
    let prepared = site.read(move |archive| Ok(archive.prepare_export(&query)?));
    export(site, prepared.await?, format, stem).await
}

pub async fn export(site: &Site, export: Export, format: Format, stem: &str) -> Reply {
    let name = format!("{stem}.{}", format.extension());
    stream(site, format.content_type(), &name, move |archive, out| {
        archive.export(&export, format, out)
    })
    .await
}

/// Runs `write` on its own thread. If it fails midway the connection is cut, so that no client
/// takes half a file for a whole one.
pub fn stream<'a>(
    site: &'a Site,
    media_type: &'static str,
    file_name: &'a str,
    write: impl FnOnce(&Archive, &mut (dyn Write + Send)) -> io::Result<()> + Send + 'static,
) -> Work<'a, HttpResponse> {
    Box::pin(pipe(site, media_type, file_name, Box::new(write)))
}

type Writing = Box<dyn FnOnce(&Archive, &mut (dyn Write + Send)) -> io::Result<()> + Send>;

async fn pipe(site: &Site, media_type: &'static str, file_name: &str, write: Writing) -> Reply {
    let turn = site.exporters.turn().await?;
    let archive = Arc::clone(&site.archive);
    let (sender, mut receiver) = mpsc::channel(4);
    let (done, finished) = std::sync::mpsc::channel();
    let pipe = Pipe {
        sender,
        runtime: Handle::current(),
        exporters: site.exporters.clone(),
        given_up: false,
    };
    actix_web::rt::task::spawn_blocking(move || {
        let _turn = turn;
        let mut out = BufWriter::with_capacity(CHUNK_BYTES, pipe);
        match write(&archive, &mut out).and_then(|()| out.flush()) {
            Ok(()) => drop(done.send(())),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            Err(error) => tracing::error!("An export failed: {error}"),
        }
        // Dropped without another attempt to flush.
        drop(out.into_parts());
    });
    let chunks = futures_util::stream::poll_fn(move |context| {
        receiver.poll_recv(context).map(|chunk| match chunk {
            Some(bytes) => Some(Ok(bytes)),
            None => finished
                .try_recv()
                .err()
                .map(|_| Err(io::Error::other("the export was cut short"))),
        })
    });
    Ok(HttpResponse::Ok()
        .content_type(media_type)
        .insert_header(disposition(file_name))
        .streaming(chunks))
}

/// A file that is in memory already.
pub fn file(media_type: &'static str, file_name: &str, body: Vec<u8>) -> Reply {
    Ok(HttpResponse::Ok()
        .content_type(media_type)
        .insert_header(disposition(file_name))
        .body(body))
}

/// JSON is shown in the browser and all else is saved, under a name that is safe on any system.
pub fn disposition(file_name: &str) -> ContentDisposition {
    let safe = |letter: char| {
        if letter.is_ascii_alphanumeric() || "._-".contains(letter) {
            letter
        } else {
            '-'
        }
    };
    let name: String = deunicode::deunicode(file_name).chars().map(safe).collect();
    let name = name[name.len().saturating_sub(120)..].trim_start_matches(['.', '-']);
    ContentDisposition {
        disposition: if name.ends_with(".json") {
            DispositionType::Inline
        } else {
            DispositionType::Attachment
        },
        parameters: vec![DispositionParam::Filename(name.to_owned())],
    }
}

pub fn format(suffix: &str) -> Result<Format, Failure> {
    Format::ALL
        .into_iter()
        .find(|format| format.extension() == suffix)
        .ok_or_else(|| {
            let known = itertools::join(Format::ALL.map(Format::extension), ", ");
            Failure::not_found(format!(
                "Records cannot be had as .{suffix}. The formats are: {known}."
            ))
        })
}

struct Pipe {
    sender: mpsc::Sender<Bytes>,
    runtime: Handle,
    exporters: Workers,
    /// Writers try again as they are dropped, and must not wait again.
    given_up: bool,
}

impl Pipe {
    /// False if the client has left or stalled.
    async fn send(&self, chunk: &[u8]) -> bool {
        let started = Instant::now();
        loop {
            match timeout(STALL_IN_A_CROWD, self.sender.reserve()).await {
                Ok(room) => {
                    return room
                        .map(|room| room.send(Bytes::copy_from_slice(chunk)))
                        .is_ok();
                }
                Err(_) if self.exporters.are_wanted() || started.elapsed() >= STALL => {
                    return false;
                }
                Err(_) => {}
            }
        }
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = &bytes[..bytes.len().min(CHUNK_BYTES)];
        self.given_up = self.given_up || !self.runtime.block_on(self.send(chunk));
        if self.given_up {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
