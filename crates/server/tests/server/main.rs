//! The server as a process, over real sockets on loopback.

mod batching;
mod limits;
mod logging;
mod rounds;
mod shutdown;
mod stalls;
mod static_files;
#[path = "../support/mod.rs"]
mod support;
