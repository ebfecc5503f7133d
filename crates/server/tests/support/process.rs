//! The real server binary, on a port of its own.

use super::wait_until;
use std::io::{BufRead, BufReader, PipeReader};
use std::net::SocketAddr;
use std::process::{Child, Command};
use tempfile::TempDir;

/// A child process that is killed when this is dropped.
pub struct Process {
    pub child: Child,
}

impl Process {
    /// `signal` is a name such as `TERM`.
    pub fn send_signal(&self, signal: &str) {
        let script = format!("kill -{signal} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    pub async fn wait_for_success(&mut self) {
        wait_until("the process exits", async || self.child.try_wait().unwrap().is_some()).await;
        assert!(self.child.wait().unwrap().success());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Where the server's standard error goes.
#[derive(Clone, Copy, PartialEq)]
pub enum LogSink {
    File,
    /// The same pipe as standard output. It is not read after the startup line.
    UnreadPipe,
    /// The same pipe as standard output. It is closed after the startup line.
    ClosedPipe,
}

pub struct Server {
    pub process: Process,
    pub address: SocketAddr,
    /// Contains the file `log`, and the served directory `dist`.
    pub directory: TempDir,
    _output: Option<PipeReader>,
}

impl Server {
    pub fn start(arguments: &[&str]) -> Self {
        Self::start_with_log_sink(arguments, LogSink::File)
    }

    pub fn start_with_log_sink(arguments: &[&str], log_sink: LogSink) -> Self {
        let directory = TempDir::new().unwrap();
        let assets = directory.path().join("dist");
        std::fs::create_dir_all(assets.join("assets")).unwrap();
        std::fs::write(assets.join("index.html"), "game").unwrap();
        let (output, output_writer) = std::io::pipe().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_windfall-server"));
        command.arg("--assets").arg(assets).args(arguments);
        if !arguments.contains(&"--listen") {
            command.args(["--listen", "127.0.0.1:0"]);
        }
        match log_sink {
            LogSink::File => {
                command.stderr(std::fs::File::create(directory.path().join("log")).unwrap())
            }
            _ => command.stderr(output_writer.try_clone().unwrap()),
        };
        let process = Process { child: command.stdout(output_writer).spawn().unwrap() };
        drop(command);
        let mut lines = BufReader::new(&output).lines().map(Result::unwrap);
        let line =
            lines.find(|line| line.starts_with("Windfall is at")).expect("it prints its URL");
        let address = line.split('/').nth(2).unwrap().parse().unwrap();
        let _output = (log_sink != LogSink::ClosedPipe).then_some(output);
        Self { process, address, directory, _output }
    }

    /// Whether the log file has a line in which `field` is `value`.
    pub fn has_logged(&self, field: &str, value: &str) -> bool {
        let log = std::fs::read_to_string(self.directory.path().join("log")).unwrap();
        let mut lines = log.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        lines.any(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()[field] == value)
    }

    pub async fn wait_for_log(&self, field: &str, value: &str) {
        let description = format!("{field} {value} is logged");
        wait_until(&description, async || self.has_logged(field, value)).await;
    }
}
