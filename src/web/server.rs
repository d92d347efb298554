//! Runs the site on a socket until it is told to stop.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use actix_web::middleware::from_fn;
use actix_web::web::{Data, PayloadConfig};
use actix_web::{App, HttpServer, rt};

use super::edit::Desk;
use super::{Site, envelope, routes};
use crate::archive::Archive;

const MAX_FORM_BYTES: usize = 8 << 20;
const SECONDS_TO_FINISH: u64 = 10;

pub struct Server {
    site: Data<Site>,
    listener: TcpListener,
}

impl Server {
    pub fn new(archive: Archive, listener: TcpListener, edit: bool) -> io::Result<Self> {
        let port = listener.local_addr()?.port();
        let desk = edit.then(|| Desk::new(port)).transpose()?;
        Ok(Self {
            site: Data::new(Site::new(archive, desk)),
            listener,
        })
    }

    /// What a curator must give, under `--edit`.
    pub fn secret(&self) -> Option<&str> {
        self.site.desk.as_ref().map(Desk::secret)
    }

    pub fn run(self) -> io::Result<()> {
        let Self { site, listener } = self;
        // Built beside the start rather than before it. If it fails, the first list reports why.
        let archive = Arc::clone(&site.archive);
        std::thread::spawn(move || archive.catalogue_with_neighbours().map(drop));

        let app = move || {
            App::new()
                .app_data(site.clone())
                .app_data(PayloadConfig::new(MAX_FORM_BYTES))
                .wrap(from_fn(envelope::wrap))
                .configure(routes)
        };
        rt::System::new().block_on(async {
            HttpServer::new(app)
                .tcp_nodelay(true)
                .shutdown_signal(asked_to_stop())
                .shutdown_timeout(SECONDS_TO_FINISH)
                .listen(listener)?
                .run()
                .await
        })
    }
}

/// By itself actix-web cuts off the requests under way at Ctrl-C.
async fn asked_to_stop() {
    #[cfg(unix)]
    if let Ok(mut terminate) = rt::signal::unix::signal(rt::signal::unix::SignalKind::terminate()) {
        return tokio::select! {
            _ = rt::signal::ctrl_c() => (),
            _ = terminate.recv() => (),
        };
    }
    if rt::signal::ctrl_c().await.is_err() {
        std::future::pending::<()>().await;
    }
}
