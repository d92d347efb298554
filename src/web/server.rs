//! Runs the site on a socket until it is told to stop.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use actix_web::middleware::from_fn;
use actix_web::web::{Data, ServiceConfig};
use actix_web::{App, HttpServer, rt};
#[cfg(unix)]
use tokio::signal::unix;
#[cfg(windows)]
use tokio::signal::windows;

use super::edit::{self, EditSession};
use super::host::Reach;
use super::{Site, middleware, routes};
use crate::archive::Archive;
use crate::chat::Client;

const BETWEEN_LOOKS_AT_THE_FILE: Duration = Duration::from_millis(200);
const SECONDS_TO_FINISH: u64 = 10;

pub struct Server {
    site: Data<Site>,
    listener: TcpListener,
}

impl Server {
    pub fn new(
        archive: Archive,
        listener: TcpListener,
        edit: bool,
        model: Option<Client>,
    ) -> io::Result<Self> {
        let port = listener.local_addr()?.port();
        let edit_session = edit.then(|| EditSession::new(port, model)).transpose()?;
        let reach = if listener.local_addr()?.ip().to_canonical().is_loopback() {
            Reach::Loopback
        } else {
            Reach::Network
        };
        Ok(Self {
            site: Data::new(Site {
                reach,
                ..Site::new(archive, edit_session)
            }),
            listener,
        })
    }

    /// What a curator must give, under `--edit`.
    pub fn secret(&self) -> Option<&str> {
        self.site.edit_session.as_ref().map(EditSession::secret)
    }

    /// A secret that opens the archive once, since other programs can read the address that a browser is started with.
    pub fn invitation(&self) -> Option<&str> {
        self.site.edit_session.as_ref().map(EditSession::invitation)
    }

    /// `own_routes` come before the site's. `stopping` is told how many seconds the requests under way have left.
    pub fn run(
        self,
        own_routes: fn(&mut ServiceConfig),
        stopping: impl FnOnce(u64),
    ) -> io::Result<()> {
        let Self { site, listener } = self;
        // Built beside the start rather than before it. If it fails, the first list reports why.
        let archive = Arc::clone(&site.archive);
        std::thread::spawn(move || archive.catalogue_with_neighbours().map(drop));

        let watched = Arc::downgrade(&site.archive);
        std::thread::spawn(move || {
            while watched
                .upgrade()
                .inspect(|archive| archive.drop_stale_readers())
                .is_some()
            {
                std::thread::sleep(BETWEEN_LOOKS_AT_THE_FILE);
            }
        });

        let archive = Arc::clone(&site.archive);
        let is_editable = site.edit_session.is_some();
        let app = move || {
            App::new()
                .app_data(site.clone())
                .wrap(from_fn(edit::guard))
                .wrap(from_fn(middleware::wrap))
                .configure(own_routes)
                .configure(routes)
        };
        let outcome = rt::System::new().block_on(async {
            // By itself actix-web cuts off the requests under way at Ctrl-C.
            let mut signals = Signals::listen()?;
            let mut server = HttpServer::new(app)
                .tcp_nodelay(true)
                // Otherwise a client that has left looks like one that is still listening.
                .h1_allow_half_closed(false)
                .disable_signals()
                .shutdown_timeout(SECONDS_TO_FINISH)
                .listen(listener)?
                .run();
            tokio::select! {
                outcome = &mut server => return outcome,
                () = signals.next() => stopping(SECONDS_TO_FINISH),
            }
            let _stopped = server.handle().stop(true);
            tokio::select! {
                outcome = server => outcome,
                () = signals.next() => Ok(()),
            }
        });
        // It only spares the next start some work.
        if is_editable && let Err(error) = archive.save_catalogue() {
            tracing::info!("The catalogue was not saved: {error}");
        }
        archive.rest();
        outcome
    }
}

/// Ctrl-C, and the system's own way of asking a program to end: SIGTERM, or on Windows the closing of its window.
struct Signals {
    #[cfg(unix)]
    both: (unix::Signal, unix::Signal),
    #[cfg(windows)]
    both: (windows::CtrlC, windows::CtrlClose),
}

impl Signals {
    fn listen() -> io::Result<Self> {
        #[cfg(unix)]
        let both = (
            unix::signal(unix::SignalKind::interrupt())?,
            unix::signal(unix::SignalKind::terminate())?,
        );
        #[cfg(windows)]
        let both = (windows::ctrl_c()?, windows::ctrl_close()?);
        Ok(Self { both })
    }

    async fn next(&mut self) {
        tokio::select! {
            _ = self.both.0.recv() => (),
            _ = self.both.1.recv() => (),
        }
    }
}
