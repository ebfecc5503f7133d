//! Serves Windfall's static files and online rooms on one port. All rooms run on one thread.

mod config;
mod connection_limiter;
mod http;
mod logging;
mod room_handle;
mod room_registry;
mod send_queue;
mod static_files;
mod websocket;

use clap::Parser;
use config::Config;
use connection_limiter::ConnectionLimiter;
use room_registry::RoomRegistry;
use static_files::StaticFiles;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};

/// How long shutdown waits for the last close frames to be sent.
const DISCONNECT_TIMEOUT: Duration = Duration::from_secs(1);

/// The state that all connections share.
struct AppState {
    config: Config,
    static_files: StaticFiles,
    limiter: Arc<ConnectionLimiter>,
    rooms: Arc<RoomRegistry>,
}

#[derive(Debug, thiserror::Error)]
enum StartupError {
    #[error(
        "cannot read the game from {}: {source}. Build it with `make dist`, or pass --assets",
        directory.display()
    )]
    AssetsUnreadable { directory: PathBuf, source: io::Error },
    #[error("cannot listen on {address}: {source}")]
    Listen { address: String, source: io::Error },
    #[error("cannot install the signal handlers: {0}")]
    SignalHandler(io::Error),
    #[error("cannot start the compression thread: {0}")]
    CompressionThread(io::Error),
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let config = Config::parse();
    let mut logger = logging::Logger::install(config.log);
    let result = run_server(config).await;
    if let Err(error) = &result {
        logger.write_plain_line(&format!("windfall-server: {error}"));
    }
    logger.flush();
    if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

async fn run_server(config: Config) -> Result<(), StartupError> {
    let app = Arc::new(AppState {
        static_files: StaticFiles::new(&config.assets)?,
        limiter: ConnectionLimiter::new(&config),
        rooms: RoomRegistry::new(&config),
        config,
    });
    let to_error = |source| StartupError::Listen { address: app.config.listen.clone(), source };
    let listener = TcpListener::bind(&app.config.listen).await.map_err(to_error)?;
    let address = listener.local_addr().map_err(to_error)?;
    let mut wait_for_signal = install_signal_handlers().map_err(StartupError::SignalHandler)?;
    // On its own thread, because standard output can be a full or a closed pipe.
    std::thread::spawn(move || writeln!(io::stdout(), "Windfall is at http://{address}/"));
    tracing::info!(%address, "listening");
    // The port stays open during shutdown, so that players can reconnect to a running round.
    tokio::spawn(http::accept_connections(listener, app.clone()));

    wait_for_signal().await;
    tracing::info!(seconds = app.config.shutdown_seconds, "stopping once rounds have finished");
    app.rooms.begin_shutdown();
    tokio::select! {
        () = app.rooms.wait_until_empty() => {}
        () = sleep(Duration::from_secs(app.config.shutdown_seconds)) => {}
        () = wait_for_signal() => {}
    }
    app.rooms.close_all_rooms();
    _ = timeout(DISCONNECT_TIMEOUT, app.rooms.wait_until_disconnected()).await;
    tracing::info!("stopped");
    Ok(())
}

/// Returns a function that waits for the next SIGINT or SIGTERM.
#[cfg(unix)]
fn install_signal_handlers() -> io::Result<impl AsyncFnMut()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move || {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn install_signal_handlers() -> io::Result<impl AsyncFnMut()> {
    Ok(async || _ = tokio::signal::ctrl_c().await)
}
