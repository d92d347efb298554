//! The command `serve`.

use std::io;
use std::net::TcpListener;
use std::path::Path;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::{Context, Outcome, desktop, say, tell};
use crate::archive::Archive;
use crate::web::Server;

const LOOPBACK: &str = "127.0.0.1:8080";

#[derive(clap::Args, Default)]
pub struct Serve {
    /// The address and port to listen on; port 0 takes any free one [default: 127.0.0.1:8080]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<String>,
    /// Allow changes in the browser, for whoever has the secret that is printed
    #[arg(long)]
    edit: bool,
    /// Log each request to standard error
    #[arg(long)]
    log: bool,
    #[command(flatten)]
    model: super::read::Model,
    #[arg(skip)]
    is_attended: bool,
}

impl Serve {
    /// For when no command is given. Someone who sits at this machine gets the browser, and may curate in it.
    pub fn unasked(is_attended: bool) -> Self {
        Self {
            edit: is_attended,
            is_attended,
            ..Self::default()
        }
    }

    fn address(&self) -> &str {
        self.bind.as_deref().unwrap_or(LOOPBACK)
    }

    /// Whoever gets the browser opened need not know the port, and has no way to choose another.
    fn listen(&self) -> Result<TcpListener, String> {
        match listen(self.address()) {
            Err(_) if self.is_attended => listen("127.0.0.1:0"),
            outcome => outcome,
        }
    }

    pub fn run(self, context: &Context) -> Outcome {
        if self.is_attended {
            desktop::check_folder(context.path())?;
        }
        let model = self
            .edit
            .then(|| self.model.client())
            .transpose()?
            .flatten();
        let listener = self.listen()?;
        let address = listener.local_addr()?;
        let archive = Archive::open_or_create(context.path())?;
        let ours = if self.log { Level::INFO } else { Level::WARN };
        tracing_subscriber::registry()
            .with(
                tracing_subscriber::fmt::layer()
                    .with_writer(io::stderr)
                    .with_target(false),
            )
            .with(Targets::new().with_target(env!("CARGO_CRATE_NAME"), ours))
            .init();

        let server = Server::new(archive, listener, self.edit, model)?;
        say(format_args!("Ludarium is ready. Open http://{address}/"))?;
        if let Some(secret) = server.secret() {
            say(format_args!(
                "To curate, open http://{address}/edit?secret={secret}"
            ))?;
        }
        tell(format_args!(
            "The archive is {}. Press Ctrl-C to stop.",
            std::path::absolute(context.path())?.display()
        ));
        if !address.ip().to_canonical().is_loopback() {
            tell(
                "warning: Anyone who can reach this address can read every record with its history. Nothing that is sent is encrypted.",
            );
        }
        if let Some(folder) = synchronised_folder(context.path()) {
            tell(format_args!(
                "warning: The archive lies in “{folder}”, and synchronising can damage it. Stop, move it out of there, and keep only backups in that folder."
            ));
        }
        if let Some(invitation) = server.invitation().filter(|_| self.is_attended)
            && let Err(error) =
                open::that_detached(format!("http://{address}/?secret={invitation}"))
        {
            tell(format_args!("No browser could be opened: {error}."));
        }
        Ok(server.run(crate::publish::routes, |seconds| {
            tell(format_args!(
                "Stopping. Requests under way have {seconds} seconds to finish; press Ctrl-C again to stop at once."
            ));
        })?)
    }
}

/// By its name. On Windows, Documents and Desktop often lie in one without their owner's knowing.
fn synchronised_folder(archive: &Path) -> Option<String> {
    const NAMES: &str = "Dropbox|OneDrive|Google Drive|My Drive|iCloud|Mobile Documents|CloudStorage|Nextcloud|ownCloud";
    let path = archive.canonicalize().ok()?;
    let mut folders = path.parent()?.iter().map(|name| name.to_string_lossy());
    let found = folders.find(|folder| NAMES.split('|').any(|name| folder.starts_with(name)));
    found.map(String::from)
}

fn listen(address: &str) -> Result<TcpListener, String> {
    TcpListener::bind(address).map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => format!(
            "{address} is already in use, perhaps by another Ludarium. Stop that, or choose another port: \
             ludarium serve --bind 127.0.0.1:8081"
        ),
        _ => format!("Cannot listen on {address}: {error}. Give an address and a port, such as {LOOPBACK}."),
    })
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::Serve;
    use crate::cli::{Arguments, Command};

    #[test]
    fn with_no_command_a_port_in_use_gives_way_to_a_free_one() {
        let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let taken = taken.local_addr().unwrap();
        let serve = |is_attended| Serve {
            bind: Some(taken.to_string()),
            ..Serve::unasked(is_attended)
        };
        let other = serve(true).listen().unwrap().local_addr().unwrap();
        assert!(other != taken && other.ip().is_loopback());
        assert!(serve(false).listen().is_err());
    }

    #[test]
    fn the_server_listens_on_loopback_unless_told_otherwise() {
        let Some(Command::Serve(parsed)) = Arguments::parse_from(["ludarium", "serve"]).command
        else {
            panic!("`serve` is a command");
        };
        for serve in [parsed, Serve::default()] {
            let address: std::net::SocketAddr = serve.address().parse().unwrap();
            assert!(address.ip().is_loopback());
        }
    }
}
