use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock};

use diesel::connection::SimpleConnection;
use diesel::{Connection, QueryResult, SqliteConnection};
use serde_json::Value;
use tempfile::TempDir;

use super::Server;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_ludarium");

pub struct TestArchive {
    folder: Arc<TempDir>,
    launch: Arc<dyn Fn() -> Command + Send + Sync>,
}

pub struct Run {
    pub succeeded: bool,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl TestArchive {
    /// A folder in which no archive has been made yet.
    pub fn absent() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap().into(),
            launch: Arc::new(|| Command::new(PROGRAM)),
        }
    }

    /// The same folder, with the program started in another way.
    pub fn launched(&self, launch: impl Fn() -> Command + Send + Sync + 'static) -> Self {
        Self {
            folder: Arc::clone(&self.folder),
            launch: Arc::new(launch),
        }
    }

    /// A new folder that holds only this archive file.
    pub fn of_file(bytes: &[u8]) -> Self {
        let archive = Self::absent();
        archive.write("ludarium.db", bytes);
        archive
    }

    /// Goes behind the program's back, as someone with a database tool could.
    pub fn tamper(&self, sql: &str) -> QueryResult<()> {
        self.connect().batch_execute(sql)
    }

    pub fn connect(&self) -> SqliteConnection {
        SqliteConnection::establish(self.db().to_str().unwrap()).unwrap()
    }

    pub fn empty() -> Self {
        let archive = Self::absent();
        archive.ok(&["init", "--empty"]);
        archive
    }

    /// With the founding records and the bundled rulesets.
    pub fn bundled() -> Self {
        // Making it takes a second, so the tests share one file.
        static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| {
            let archive = TestArchive::absent();
            archive.ok(&["init"]);
            std::fs::read(archive.db()).unwrap()
        });
        Self::of_file(&FILE)
    }

    /// With only these records: a JSON array.
    pub fn holding(records: &Value) -> Self {
        let archive = Self::empty();
        archive.import("records.json", records.to_string());
        archive
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn db(&self) -> PathBuf {
        self.path("ludarium.db")
    }

    /// Writes a file where commands find it by its name.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    #[track_caller]
    pub fn import(&self, name: &str, bytes: impl AsRef<[u8]>) -> Value {
        self.write(name, bytes);
        self.json(&["import", name])
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = (self.launch)();
        command
            .current_dir(self.folder.path())
            .env_remove("LUDARIUM_DB")
            .args(arguments);
        command
    }

    #[track_caller]
    pub fn run(&self, arguments: &[&str], stdin: &[u8]) -> Run {
        let mut command = self.command(arguments);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(stdin).unwrap();
        let output = child.wait_with_output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(
            !stderr.contains("panicked"),
            "{arguments:?} panicked:\n{stderr}"
        );
        Run {
            succeeded: output.status.success(),
            stdout: output.stdout,
            stderr,
        }
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn bytes(&self, arguments: &[&str]) -> Vec<u8> {
        let run = self.run(arguments, b"");
        assert!(run.succeeded, "{arguments:?} failed:\n{}", run.stderr);
        run.stdout
    }

    #[track_caller]
    pub fn ok(&self, arguments: &[&str]) -> String {
        String::from_utf8(self.bytes(arguments)).unwrap()
    }

    /// Adds `--json`.
    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_slice(&self.bytes(&[arguments, &["--json"]].concat())).unwrap()
    }

    /// The messages of a command that must fail.
    #[track_caller]
    pub fn fails(&self, arguments: &[&str]) -> String {
        let run = self.run(arguments, b"");
        assert!(
            !run.succeeded,
            "{arguments:?} succeeded:\n{}",
            String::from_utf8_lossy(&run.stdout)
        );
        run.stderr
    }

    pub fn serve(&self) -> Server {
        Server::start(
            self.command(&["serve", "--bind", "127.0.0.1:0"]),
            &self.folder,
            false,
        )
    }

    /// A server under `--edit`, with a client that has given the secret as "Tester A".
    pub fn curate(&self) -> Server {
        Server::start(
            self.command(&["serve", "--bind", "127.0.0.1:0", "--edit"]),
            &self.folder,
            true,
        )
    }
}
